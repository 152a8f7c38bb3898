"""`python -m evals speed EXPERIMENT`. Each prints ratios between things timed in the same run."""

import argparse
from importlib import import_module
from pathlib import Path

from langsmith import tracing_context

EXPERIMENTS = ("peers", "batch", "right_draft", "startup", "interfaces")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    experiments = parser.add_subparsers(required=True, metavar="EXPERIMENT")
    for name in EXPERIMENTS:
        module, command = import_module(f"evals.speed.{name}"), name.replace("_", "-")
        summary = (module.__doc__ or "").partition("\n")[0]
        experiment = experiments.add_parser(command, help=summary, description=module.__doc__)
        module.add_arguments(experiment)
        experiment.add_argument(
            "--out",
            type=Path,
            default=Path(f"runs/speed-{command}.md"),
            metavar="FILE.md",
            help="replaced as results come (default: %(default)s)",
        )
        experiment.set_defaults(tables=module.tables)


def run(args: argparse.Namespace) -> int:
    """An experiment yields its tables so far, so a stopped run keeps what it has measured."""
    args.out.parent.mkdir(parents=True, exist_ok=True)
    text = ""
    try:
        with tracing_context(enabled=False):
            for text in args.tables(args):
                args.out.write_text(text, encoding="utf-8")
    finally:
        print(text, end="")
    return 0
