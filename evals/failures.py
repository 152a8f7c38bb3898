"""List a run's worst rows, or all of its edits, for reading."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from evals.options import count
from evals.records import Row, RunFile
from evals.table import experiment_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE.jsonl")
    add("--n", type=count, help="how many rows (default: 10, or all with --edits)")
    add("--edits", action="store_true", help="list every edited sentence, right or wrong")
    add("--source", action="store_true", help="show each row's source too")


def run(args: argparse.Namespace) -> int:
    file = RunFile.read(args.file)
    experiment = experiment_of(file)
    listed = []
    for row in file.rows.values():
        failure = experiment.failure(row) if row.result else (float("inf"), f"error: {row.error}")
        if (row.result and row.result.changes) if args.edits else failure:
            listed.append((failure or (0, "counted as right"), row))
    listed.sort(key=lambda entry: -entry[0][0])
    limit = args.n if args.n is not None or args.edits else 10
    for (_, reason), row in listed[:limit]:
        print(f"## {row.case.key}: {_plain(reason)}")
        for label, text in _fields(row, args.edits, args.source):
            if text is not None:
                print(f"{label + ':':<14}{_plain(text)}")
        print()
    print(f"{len(listed[:limit])} of {len(listed)} shown, from {len(file.rows)} rows")
    return 0


def _fields(row: Row, only_edits: bool, source: bool) -> Iterator[tuple[str, str | None]]:
    item, result = row.case.item, row.result
    yield "source", item.source if source else None
    yield from (("instruction", text) for text in row.case.instructions)
    if row.case.with_draft:
        yield "label", "consistent" if item.consistent else "faulty"
        yield "draft", None if only_edits else item.summary
        yield "correction", item.correction
    if not result:
        return
    for change in result.changes:
        yield from (("before", change.before), ("after", change.after), ("why", change.reason))
    if only_edits:
        return
    yield "output", None if result.summary == item.summary else result.summary
    for claim in result.claims:
        support = "" if claim.support is None else f"{claim.support:.2f} "
        yield claim.verdict, f"{support}{claim.text} ({claim.reason})"
        yield from (("  evidence", evidence.text) for evidence in claim.evidence)
    for control in result.controls:
        yield "control", f"{control.kind}, met {control.met}: {control.detail}"


def _plain(text: str) -> str:
    """One line, with nothing that a terminal would act on."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)
