"""The tables of a run's file, made without running the graph."""

import argparse
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

from evals.options import add_bertscore_option
from evals.records import Row, RunFile


class Experiment(Protocol):
    """What the modules `check`, `edit` and `instruct` say about their rows."""

    def scores(self, row: Row) -> dict[str, float]: ...

    def failure(self, row: Row) -> tuple[float, str] | None:
        """How bad the row is and why, or None if it is right."""

    def tables(self, rows: Sequence[Row]) -> str: ...


def experiment_of(file: RunFile) -> Experiment:
    return cast(Experiment, import_module(f"evals.{file.header.experiment}"))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.jsonl")
    add_bertscore_option(parser)


def run(args: argparse.Namespace) -> int:
    file = RunFile.read(args.file)
    publish(file, list(file.rows.values()), args.bertscore)
    return 0


def publish(file: RunFile, rows: Sequence[Row], bertscore: str | None) -> None:
    """Print the tables, and save them beside the run's file."""
    text = _heading(file, rows) + experiment_of(file).tables(rows)
    if file.header.experiment == "instruct":
        from evals.extended.report import content_table

        text += content_table(rows, bertscore)
    print(text, end="")
    file.path.with_suffix(".md").write_text(text, encoding="utf-8")


def _heading(file: RunFile, rows: Sequence[Row]) -> str:
    settings = ", ".join(f"{name} `{value}`" for name, value in file.header.settings.items())
    checkers = {row.result.models.get("checker", "") for row in rows if row.result} - {""}
    versions = sorted({row.code for row in rows})
    notes = [
        f"{len(rows)} rows: {settings}.",
        f"Checker used: {', '.join(sorted(checkers))}." if checkers else "",
        f"Code: {', '.join(versions)}." if versions else "",
        "**These rows come from different versions of c3e.**" if len(versions) > 1 else "",
        "Brackets hold 95% bootstrap intervals. Calls, tokens and seconds are means per row.",
        "Rows with an error are counted under Errors and in no quality figure.",
    ]
    return f"# {file.header.experiment}\n\n" + "\n".join(filter(None, notes)) + "\n\n"
