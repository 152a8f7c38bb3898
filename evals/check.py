"""The checking experiment: does a summary pass exactly when people found it consistent?"""

import argparse
from collections.abc import Callable, Sequence

import numpy as np

from evals.data import SETS, load
from evals.markdown import by_set, cost, figure, finished, sample_of, table
from evals.measures import detection
from evals.measures.bootstrap import Sample, Values
from evals.options import add_run_options, count
from evals.records import Case, Row
from evals.sampling import balanced, interleave

_MEASURES: dict[str, tuple[Callable[..., float], *tuple[str, ...]]] = {
    "Balanced accuracy": (detection.balanced_accuracy, "consistent", "passed"),
    "Precision": (detection.precision, "consistent", "passed"),
    "Recall": (detection.recall, "consistent", "passed"),
    "AUC": (detection.auc, "consistent", "score"),
    "Partial r": (detection.partial_correlation, "human", "score", "system"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_run_options(parser, SETS)
    parser.add_argument("--n", type=count, default=40, help="summaries per set (default: 40)")


def run(args: argparse.Namespace) -> int:
    from evals.runner import run_cases  # reading a file does not need the graph

    sets = [balanced(load(args.data, name, args.part), args.seed)[: args.n] for name in args.sets]
    return run_cases("check", args, [Case(item=item) for item in interleave(sets)])


def scores(row: Row) -> dict[str, float]:
    passed = row.output.status == "passed"
    return {
        "correct": passed == row.case.item.consistent,
        "passed": passed,
        "score": detection.consistency_score(row.output),
    }


def failure(row: Row) -> tuple[float, str] | None:
    score = scores(row)
    if score["correct"]:
        return None
    if score["passed"]:
        return score["score"], "a faulty summary passed"
    return 1 - score["score"], f"a consistent summary came back {row.output.status}"


def tables(rows: Sequence[Row]) -> str:
    lines, ours, baseline = [], [], []
    for name, group in by_set(rows).items():
        ours.append(_estimates(sample_of(group, _columns)))
        baseline.append(_estimates(sample_of(group, _columns_if_all_pass)))
        lines.append({"Set": name, **_counts(group), **_cells(ours[-1:]), **cost(group)})
    if lines:
        lines.append({"Set": "**mean**", **_counts(rows), **_cells(ours), **cost(rows)})
        lines.append({"Set": "do nothing (pass all), mean", **_cells(baseline)})
    return table("Checking", lines)


def _columns(row: Row) -> dict[str, float]:
    return {**scores(row), **detection.labels(row.case.item)}


def _columns_if_all_pass(row: Row) -> dict[str, float]:
    return {**_columns(row), "passed": 1, "score": 1}


def _estimates(sample: Sample) -> dict[str, Values]:
    return {label: sample.estimate(*measure) for label, measure in _MEASURES.items()}


def _cells(sets: Sequence[dict[str, Values]]) -> dict[str, str]:
    means = {label: np.mean([each[label] for each in sets], axis=0) for label in _MEASURES}
    return {label: figure(mean, percent=label != "Partial r") for label, mean in means.items()}


def _counts(rows: Sequence[Row]) -> dict[str, str]:
    done = finished(rows)
    consistent = sum(row.case.item.consistent for row in done)
    return {
        "Consistent": str(consistent),
        "Faulty": str(len(done) - consistent),
        "Unverified": str(sum(row.output.status == "unverified" for row in done)),
    }
