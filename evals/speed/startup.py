"""`c3e --help` against importing langgraph.graph."""

import argparse
import sys
from collections.abc import Iterator
from statistics import median

from evals.markdown import table
from evals.options import add_size_option
from evals.speed.processes import C3E, timed

_COMMANDS = {
    "`import langgraph.graph`": (sys.executable, "-c", "import langgraph.graph"),
    "`c3e --help`": (*C3E, "--help"),
    "Python alone": (sys.executable, "-c", "pass"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_size_option(parser, 7, "runs of each")


def tables(args: argparse.Namespace) -> Iterator[str]:
    turns = [[timed(*command).seconds for command in _COMMANDS.values()] for _ in range(args.n)]
    medians = [median(column) for column in zip(*turns, strict=True)]
    lines = [
        {"Process": name, "Seconds": f"{took:.3f}", "Of the import": f"{took / medians[0]:.1%}"}
        for name, took in zip(_COMMANDS, medians, strict=True)
    ]
    yield table(f"Start-up, median of {args.n}", lines)
