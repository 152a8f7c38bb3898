"""What is measured of each summary in a study."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from evals.edit import edit_scores
from evals.extended.constraints import MET_FROM
from evals.extended.report import grades
from evals.measures.bertscore import bertscore
from evals.measures.bootstrap import Sample, mean
from evals.measures.content import rouge
from evals.records import Row
from evals.scorers.panel import Panel
from evals.study.entries import DRAFT, Entry


@dataclass
class Measures:
    panel: Panel
    bert_model: str | None

    def of(self, entry: Entry) -> Sample:
        return _sample(entry, lambda row: self._final(entry, row))

    def in_round(self, entry: Entry, number: int) -> Sample:
        """A run that has ended keeps its last summary. Only code grades instructions here."""

        def values(row: Row) -> dict[str, float]:
            item, constraints = row.case.item, row.case.constraints
            versions = [round.summary for round in row.best.rounds] if row.best else [item.summary]
            summary = versions[min(number, len(versions) - 1)]
            before = [item.summary, *versions][min(number, len(versions))]
            counted = [c.grade(summary) for c in constraints if c.countable]
            scores = self.panel(item.source, summary)
            return {**scores, **_adherence(counted), "Edited": summary != before}

        return _sample(entry, values)

    def _final(self, entry: Entry, row: Row) -> dict[str, float]:
        item, summary = row.case.item, entry.summary(row)
        reference = item.reference or item.correction or item.summary
        values = {**self.panel(item.source, summary), **rouge(summary, reference)}
        if self.bert_model:
            values["BERTScore"] = bertscore(summary, reference, self.bert_model)
        if row.case.constraints:
            values |= _adherence(list(graded(entry, row).values()))
        else:
            edits = edit_scores(item, summary)
            values |= {name.title(): edits.get(name, np.nan) for name in ("repaired", "unchanged")}
        return {**values, "Edited": summary != item.summary}


def graded(entry: Entry, row: Row) -> dict[str, int]:
    return grades(row, original=entry.system == DRAFT)


def count_graded(entry: Entry, kind: str) -> int:
    return sum(kind in graded(entry, row) for row in entry.rows.values())


def of_kind(entry: Entry, kind: str) -> Sample:
    return _sample(
        entry, lambda row: _adherence([g for k, g in graded(entry, row).items() if k == kind])
    )


def _adherence(given: list[int]) -> dict[str, float]:
    return {"CAS": mean(np.array(given, float)), "Met": mean(1.0 * (np.array(given) >= MET_FROM))}


def _sample(entry: Entry, values: Callable[[Row], Mapping[str, float]]) -> Sample:
    rows = entry.rows.values()
    return Sample([values(row) for row in rows], [row.case.item.source for row in rows])
