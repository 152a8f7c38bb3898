"""The calls that a right draft costs, and whether the embedded chat model is loaded.

`llm` runs on a scripted model that agrees, and `local` on the real default models.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from c3e.result import Result
from c3e.settings import DEFAULT_CHECKER, DEFAULT_MODEL
from evals.markdown import BLANK, table
from evals.options import add_names_option
from evals.speed.agreeable import agreeable_model
from evals.speed.processes import timed

SOURCE = Path(__file__).parents[2] / "examples/article.txt"
DRAFT = (
    "Port Ellery's council voted to rebuild the sea wall. The project will cost $18.4 million. "
    "A state grant will cover 60 percent of the cost."
)
_OPTIONS = {"llm": (), "local": ("--model", DEFAULT_MODEL, "--checker", DEFAULT_CHECKER)}
# The embedded backend imports this module when it loads its weights, and at no other time.
DECODER = "c3e.models.decoding"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_names_option(parser, "--checkers", list(_OPTIONS))


def tables(args: argparse.Namespace) -> Iterator[str]:
    lines = []
    with TemporaryDirectory() as folder, agreeable_model():
        (draft := Path(folder, "draft.txt")).write_text(DRAFT)
        for name in args.checkers:
            command = ("-m", "c3e", "summarize", SOURCE, "--draft", draft, "--json")
            done = timed(sys.executable, "-X", "importtime", *command, *_OPTIONS[name])
            result = Result.model_validate_json(done.stdout)
            loaded = _yes(DECODER in done.stderr.split())
            lines.append(
                {
                    "Checker": result.models["checker"],
                    "Status": result.status,
                    "Unchanged": _yes(result.summary == DRAFT),
                    "Chat calls": str(result.usage.calls),
                    "Chat model loaded": loaded if name == "local" else BLANK,
                    "Seconds, whole command": f"{done.seconds:.1f}",
                }
            )
            yield table("A right draft with no instructions", lines)


def _yes(fact: bool) -> str:
    return "yes" if fact else "no"
