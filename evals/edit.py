"""The editing experiment: are faulty drafts repaired, and correct ones left alone?"""

import argparse
from collections.abc import Sequence

import numpy as np

from evals.data import Item, load
from evals.markdown import by_set, cost, figure, finished, sample_of, table
from evals.measures.bootstrap import Sample
from evals.measures.repair import bad_words, invented, kept, repaired
from evals.options import add_run_options, count
from evals.records import Case, Row
from evals.sampling import interleave, shuffled

SETS = ("defacto", "summedits", "ragtruth")

_FAULTY = {
    "Repaired": "repaired",
    "Edit rate": "edited",
    "Valid-edit rate": "valid_edit",
    "New name or number": "invented",
}
_CORRECT = {"Unchanged": "unchanged", "Kept": "kept", "New name or number": "invented"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_run_options(parser, SETS)
    for label in ("faulty", "correct"):
        text = f"{label} drafts per set (default: 20)"
        parser.add_argument(f"--{label}", type=count, default=20, metavar="N", help=text)


def run(args: argparse.Namespace) -> int:
    from evals.runner import run_cases  # reading a file does not need the graph

    return run_cases("edit", args, sample(args, args.sets, args.faulty, args.correct))


def sample(args: argparse.Namespace, names: Sequence[str], faulty: int, correct: int) -> list[Case]:
    sets = []
    for name in names:
        items = load(args.data, name, args.part)
        wrong = shuffled(filter(_has_a_bad_word, items), args.seed)[:faulty]
        right = shuffled((item for item in items if item.consistent), args.seed)[:correct]
        sets.append(interleave([wrong, right]))
    return [Case(item=item) for item in interleave(sets)]


def scores(row: Row) -> dict[str, float]:
    return edit_scores(row.case.item, row.output.summary)


def failure(row: Row) -> tuple[float, str] | None:
    item, score = row.case.item, scores(row)
    if new := invented(item.source, item.summary, row.output.summary):
        return 4, f"the edit brought in {', '.join(sorted(new))}"
    if item.consistent:
        return (3 - score["kept"], "a correct draft was changed") if score["edited"] else None
    if score["repaired"]:
        return None
    severity = 1 if row.output.status == "passed" else 0.5
    action = "edited but not repaired" if score["edited"] else "left as it was"
    return severity, f"a faulty draft was {action}, and came back {row.output.status}"


def tables(rows: Sequence[Row]) -> str:
    faulty = [row for row in rows if not row.case.item.consistent]
    correct = [row for row in rows if row.case.item.consistent]
    return _table("Faulty drafts", faulty, _FAULTY) + _table("Correct drafts", correct, _CORRECT)


def _has_a_bad_word(item: Item) -> bool:
    return item.correction is not None and bool(bad_words(item.summary, item.correction))


def edit_scores(item: Item, output: str) -> dict[str, float]:
    edited = output != item.summary
    score = {"edited": edited, "invented": bool(invented(item.source, item.summary, output))}
    if item.correction is None:
        return {**score, "unchanged": not edited, "kept": kept(item.summary, output)}
    success = repaired(item.source, item.summary, item.correction, output)
    return {**score, "repaired": success, **({"valid_edit": success} if edited else {})}


def _table(title: str, rows: Sequence[Row], columns: dict[str, str]) -> str:
    def cells(samples: Sequence[Sample]) -> dict[str, str]:
        return {
            label: figure(np.mean([sample.mean(name) for sample in samples], axis=0))
            for label, name in columns.items()
        }

    def line(name: str, group: Sequence[Row], samples: Sequence[Sample]) -> dict[str, str]:
        return {"Set": name, "n": str(len(finished(group))), **cells(samples), **cost(group)}

    if not (groups := by_set(rows)):
        return ""
    ours = {name: sample_of(group, scores) for name, group in groups.items()}
    idle = [
        sample_of(g, lambda r: edit_scores(r.case.item, r.case.item.summary))
        for g in groups.values()
    ]
    lines = [line(name, group, [ours[name]]) for name, group in groups.items()]
    lines += [line("**mean**", rows, list(ours.values())), {"Set": "do nothing", **cells(idle)}]
    return table(title, lines)
