"""Each interface on a small and a large source, with a model that answers at once.

What is left is C3E's own time, and the little that the scripted model takes.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import count, product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import c3e
from c3e.batch.runners import ServerRunner
from evals.data import load
from evals.dev_server import dev_server
from evals.markdown import table
from evals.options import add_names_option, add_sample_options, add_size_option
from evals.sampling import shuffled
from evals.speed.agreeable import agreeable_model, batch_files
from evals.speed.processes import C3E, environment, timed

INTERFACES = ("python", "cli", "batch", "server")
LARGE_WORDS = 55_000
BATCH_ROWS = 8

Request = dict[str, Any]
Send = Callable[[list[Request]], object]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_sample_options(parser, "reporting")
    add_size_option(parser, 3, "runs of each")
    add_names_option(parser, "--interfaces", INTERFACES)


def tables(args: argparse.Namespace) -> Iterator[str]:
    sources, draft = _inputs(args)
    serial = count()
    lines = []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        model = stack.enter_context(agreeable_model())
        senders = {name: _sender(name, folder, stack) for name in args.interfaces}
        for source, given in product(sources, (draft, None)):
            seconds = {}
            for name, send in senders.items():
                rows = BATCH_ROWS if name == "batch" else 1
                model.calls.clear()
                times = []
                for _ in range(args.n):
                    # No two sources are the same, so none is found in a cache.
                    texts = [f"{source}\n\nThis is copy {next(serial)}." for _ in range(rows)]
                    started = time.perf_counter()
                    send([{"source": text, "draft": given} for text in texts])
                    times.append((time.perf_counter() - started) / rows)
                seconds[name] = median(times)
                lines.append(
                    {
                        "Words": f"{len(source.split()):,}",
                        "Task": "check a draft" if given else "write",
                        "Interface": f"batch of {rows}" if rows > 1 else name,
                        "Calls": f"{len(model.calls) / rows / args.n:.1f}",
                        "Seconds a document": f"{seconds[name]:.3f}",
                        f"Against {args.interfaces[0]}": (
                            f"{seconds[name] / seconds[args.interfaces[0]]:.1f}x"
                        ),
                    }
                )
                yield table(
                    f"Interfaces, median of {args.n}; cli and batch include start-up", lines
                )


def _inputs(args: argparse.Namespace) -> tuple[list[str], str]:
    """An article, the same with others after it, and a right summary of it."""
    items = shuffled(load(args.data, "defacto", args.part), args.seed)
    first = next(item for item in items if item.consistent)
    articles, words = [], 0
    for source in dict.fromkeys(item.source for item in [first, *items]):
        if words < LARGE_WORDS:
            articles.append(source)
            words += len(source.split())
    return [first.source, "\n\n".join(articles)], first.summary


def _sender(name: str, folder: Path, stack: ExitStack) -> Send:
    if name in ("cli", "batch"):
        return partial(_command if name == "cli" else _batch, folder)
    run: Callable[[Request], object] = _python
    if name == "server":
        run = ServerRunner(stack.enter_context(dev_server(folder, environment())), {}, timeout=600)
    run({"source": "The ferry sails at noon. It is late."})  # a process that stays up imports once
    return lambda requests: run(*requests)


def _python(request: Request) -> None:
    c3e.summarize(**request)


def _command(folder: Path, requests: list[Request]) -> None:
    (request,) = requests
    source, draft = folder / "source.txt", folder / "draft.txt"
    source.write_text(request["source"], encoding="utf-8")
    draft.write_text(request["draft"] or "", encoding="utf-8")
    timed(*C3E, "summarize", source, *([f"--draft={draft}"] if request["draft"] else []))


def _batch(folder: Path, requests: list[Request]) -> None:
    timed(*C3E, "batch", *batch_files(folder, requests))
