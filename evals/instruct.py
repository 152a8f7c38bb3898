"""The instruction experiment, on extended FRANK."""

import argparse
from collections.abc import Sequence

from evals.data import load
from evals.extended.constraints import KINDS, MET_FROM, Kind
from evals.extended.generate import extend
from evals.extended.judge import Judge
from evals.extended.report import adherence_tables, falsely_met, grades
from evals.measures.bertscore import load_encoder
from evals.measures.content import rouge
from evals.options import (
    add_bertscore_option,
    add_judge_option,
    add_names_option,
    add_run_options,
    count,
)
from evals.records import Case, Row
from evals.sampling import interleave, shuffled

SETS = ("cnndm", "xsum")
_DRAFTS = {"with": [True], "without": [False], "both": [True, False]}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_run_options(parser, SETS)
    add = parser.add_argument
    add("--n", type=count, default=12, help="summaries per set (default: 12)")
    add("--draft", choices=list(_DRAFTS), default="both", help="both (the default) runs each twice")
    add_names_option(parser, "--kinds", KINDS)
    add_judge_option(parser)
    add_bertscore_option(parser)


def run(args: argparse.Namespace) -> int:
    from evals.runner import run_cases  # reading a file does not need the graph

    cases = [
        case.model_copy(update={"with_draft": with_draft})
        for case in sample(args, args.sets, args.n, args.kinds)
        for with_draft in _DRAFTS[args.draft]
    ]
    grade = Judge(args.judge, args.retry_errors).grade if args.judge else None
    if args.bertscore:
        load_encoder(args.bertscore)  # fail now, not after the run
    return run_cases("instruct", args, cases, grade, kinds=",".join(args.kinds))


def sample(
    args: argparse.Namespace, names: Sequence[str], n: int, kinds: Sequence[Kind]
) -> list[Case]:
    sets = []
    for name in names:
        items = shuffled(load(args.data, name, args.part), args.seed)[:n]
        # The two sets start half a cycle apart, so that a short run has every kind.
        start = SETS.index(name) * len(kinds) // 2
        sets.append([extend(item, i, kinds, args.seed) for i, item in enumerate(items, start)])
    return interleave(sets)


def scores(row: Row) -> dict[str, float]:
    return {**grades(row), **rouge(row.output.summary, row.case.item.reference or "")}


def failure(row: Row) -> tuple[float, str] | None:
    unmet = {kind: grade for kind, grade in grades(row).items() if grade < MET_FROM}
    if not unmet:
        return None
    false = falsely_met(row)
    reasons = (f"{kind} not met" + ", but reported met" * (kind in false) for kind in unmet)
    return 100 * len(false) + sum(5 - grade for grade in unmet.values()), "; ".join(reasons)


def tables(rows: Sequence[Row]) -> str:
    return adherence_tables(rows)
