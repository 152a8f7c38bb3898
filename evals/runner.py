"""Send an experiment's cases through the product's graph, a row at a time."""

import argparse
import hashlib
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from langsmith import tracing_context

import c3e
from c3e.api import run_graph
from c3e.errors import AccessError, C3EError, ModelError
from c3e.graph.build import build_graph
from c3e.result import Result
from c3e.settings import Settings
from evals.options import SETTINGS
from evals.records import Case, Experiment, Header, Row, RunFile
from evals.table import publish

System = Callable[[dict[str, Any]], Result]


def run_cases(
    experiment: Experiment,
    args: argparse.Namespace,
    cases: list[Case],
    grade: Callable[[Row], Row] | None = None,
    **own_settings: Any,
) -> int:
    """Run the cases that the file lacks, then print and save the tables of all of `cases`."""
    given = {name: getattr(args, name) for name in SETTINGS}
    settings = Settings(**given, check_only=experiment == "check")
    graph = build_graph(settings)
    recorded = {name: getattr(settings, name) for name in SETTINGS}
    header = Header(
        experiment=experiment,
        settings={"part": args.part, "seed": args.seed, **recorded, **own_settings},
    )
    file = RunFile.resume(args.out or Path(f"runs/{experiment}.jsonl"), header, cases)
    fill(file, cases, partial(run_graph, graph), args.retry_errors, grade)
    rows = [file.rows[case.key] for case in cases]
    publish(file, rows, getattr(args, "bertscore", None))
    _require_a_result(rows)
    return 0


def fill(
    file: RunFile,
    cases: Sequence[Case],
    system: System,
    retry_errors: bool,
    grade: Callable[[Row], Row] | None,
) -> None:
    code = _code_digest()
    # The data sets' text stays here, whatever LANGSMITH_TRACING says; `upload` is the way out.
    with tracing_context(enabled=False):
        for number, case in enumerate(cases, 1):
            row = file.rows.get(case.key)
            if row is None or (row.error and retry_errors):
                file.add(row := _run(system, case, code))
                print(f"[{number}/{len(cases)}] {case.key}: {_outcome(row)}", file=sys.stderr)
            if grade and (graded := grade(row)) != row:
                file.add(graded)
                print(f"[{number}/{len(cases)}] {case.key}: sent to the judge", file=sys.stderr)


def _run(system: System, case: Case, code: str) -> Row:
    try:
        return Row(case=case, code=code, result=system(case.request))
    except AccessError:
        raise  # every other row would fail too
    except C3EError as error:
        so_far = error.result if isinstance(error, ModelError) else None
        return Row(case=case, code=code, error=str(error), before_error=so_far)


def _outcome(row: Row) -> str:
    if row.result:
        return f"{row.result.status} in {row.result.usage.seconds:.1f} s"
    return f"error: {row.error}"


def _require_a_result(rows: Sequence[Row]) -> None:
    if rows and not any(row.result for row in rows):
        raise ModelError(f"every row failed: {rows[0].error}; then run with --retry-errors")


def _code_digest() -> str:
    files = sorted(Path(c3e.__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:8]
