"""`c3e check` against Ragas and DeepEval faithfulness, on DeFacto.

All use one model through one endpoint, which counts the tokens. Each first checks one untimed
summary. One that ends in an error counts as not passed. The first run installs the peers.
"""

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from unittest.mock import patch

from c3e.graph.build import build_graph
from c3e.result import Usage
from c3e.settings import DEFAULT_CHECKER, DEFAULT_MODEL, Settings
from evals.data import Item, load
from evals.markdown import figure, table
from evals.measures.bootstrap import Sample
from evals.measures.detection import balanced_accuracy
from evals.options import add_names_option, add_sample_options, add_size_option
from evals.sampling import balanced
from evals.speed.agreeable import openai_variables
from evals.speed.endpoint import Endpoint, serve
from evals.speed.peer_process import install_peers, peer
from evals.speed.trials import Outcome, System, costs, race, ratios, through
from evals.warm_up import WARM_UP, load_checker

OURS = ("c3e-local", "c3e-llm")
PEERS = ("ragas", "deepeval")
_TIMEOUT = 3600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_sample_options(parser, "reporting")
    add_size_option(parser, 6, "summaries, half of them faulty")
    add_names_option(parser, "--systems", OURS + PEERS)
    add = parser.add_argument
    text = "local:NAME_OR_PATH, or openai:NAME at OPENAI_BASE_URL (default: %(default)s)"
    add("--model", default=DEFAULT_MODEL, metavar="SPEC", help=text)
    add("--checker", default=DEFAULT_CHECKER, metavar="SPEC", help="c3e-local's (%(default)s)")
    folder, text = Path.home() / ".cache/c3e-peers", "the peers' environment (%(default)s)"
    add("--peers-env", type=Path, default=folder, metavar="FOLDER", help=text)


def tables(args: argparse.Namespace) -> Iterator[str]:
    items = balanced(load(args.data, "defacto", args.part), args.seed)[: args.n]
    with ExitStack() as stack:
        endpoint = stack.enter_context(serve(args.model))
        stack.enter_context(patch.dict(os.environ, openai_variables(endpoint.url)))
        systems = (
            (name, partial(_counted, endpoint, _open(name, args, stack))) for name in args.systems
        )
        for outcomes in race(systems, items, args.out):
            lines = [
                {"System": name, **costs(done), **_accuracy(items, done)}
                for name, done in outcomes.items()
            ]
            pairs = [(a, b) for b in OURS for a in PEERS if {a, b} <= outcomes.keys()]
            compared = [ratios(outcomes, *pair) for pair in pairs]
            title = f"Checking on {args.model}, local checker {args.checker}"
            yield table(title, lines) + table("Ratios", compared)


def _open(name: str, args: argparse.Namespace, stack: ExitStack) -> System:
    model = args.model.partition(":")[2]
    if name in OURS:
        checker = "llm" if name == "c3e-llm" else args.checker
        settings = Settings(model=f"openai:{model}", checker=checker, timeout=_TIMEOUT)
        load_checker(settings)
        return through(build_graph(settings, check_only=True))
    system = stack.enter_context(peer(install_peers(args.peers_env), name, model))
    if error := system(WARM_UP).error:
        print(f"{name}, warming up: {error}", file=sys.stderr)
    return system


def _counted(endpoint: Endpoint, system: System, item: Item) -> Outcome:
    endpoint.spent = Usage()
    outcome = system(item)
    return outcome.model_copy(update={"usage": endpoint.spent})


def _accuracy(items: Sequence[Item], outcomes: Sequence[Outcome]) -> dict[str, str]:
    pairs = list(zip(items, outcomes, strict=False))
    rows = [{"consistent": item.consistent, "passed": outcome.passed} for item, outcome in pairs]
    sample = Sample(rows, [item.source for item, _ in pairs])
    return {
        "Passed": str(sum(outcome.passed for outcome in outcomes)),
        "Balanced accuracy": figure(sample.estimate(balanced_accuracy, "consistent", "passed")),
    }
