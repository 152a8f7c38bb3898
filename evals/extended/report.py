"""The tables of the instruction experiment."""

from collections.abc import Iterator, Sequence

from c3e.result import Result
from evals.extended.constraints import KINDS, MET_FROM, Constraint
from evals.markdown import BLANK, by_set, cost, figure, finished, sample_of, table
from evals.measures.bertscore import bertscore
from evals.measures.bootstrap import Sample
from evals.measures.content import ROUGES, lead, rouge
from evals.records import Row


def grades(row: Row, original: bool = False) -> dict[str, int]:
    """By kind, for C3E's summary or the data set's. A soft kind is missing unless it was judged."""
    summary = row.case.item.summary if original else row.delivered
    counted = {c.kind: c.grade(summary) for c in row.case.constraints if c.countable}
    judged = (row.grades.original if original else row.grades.output) if row.grades else {}
    return {**judged, **{str(kind): grade for kind, grade in counted.items()}}


def falsely_met(row: Row) -> list[str]:
    """The kinds that are not met, although the result says they are."""
    graded = grades(row)
    return [
        c.kind
        for c in row.case.constraints
        if graded.get(c.kind, MET_FROM) < MET_FROM and _reported_met(c, row.output)
    ]


def _reported_met(constraint: Constraint, result: Result) -> bool:
    # An instruction that the product took for another kind could be any of its controls.
    same_kind = [control for control in result.controls if control.kind == constraint.kind]
    return all(control.met for control in same_kind or result.controls)


def adherence_tables(rows: Sequence[Row]) -> str:
    text = ""
    for mode, group in _by_mode(rows):
        lines = [_line(kind, group, [kind]) for kind in KINDS if _asking(group, [kind])]
        scored = [kind for kind in KINDS if any(kind in grades(row) for row in finished(group))]
        parts = {
            "**all scored**": group,
            **by_set(group),
            "alone": [row for row in group if len(row.case.constraints) == 1],
            "combined": [row for row in group if len(row.case.constraints) > 1],
        }
        lines += [
            _line(name, part, scored) for name, part in parts.items() if _asking(part, scored)
        ]
        text += table(f"Instructions, {mode}", lines)
    if judged := [row.grades for row in rows if row.grades]:
        judges = ", ".join(sorted({each.judge for each in judged}))
        failed = sum(bool(each.error) for each in judged)
        text += f"Soft kinds are model-labelled, by {judges}; it failed on {failed} rows.\n\n"
    return text


def content_table(rows: Sequence[Row], bert_model: str | None) -> str:
    lines = []
    for mode, in_mode in _by_mode(rows):
        for name, group in by_set(finished(in_mode)).items():
            systems = {
                "C3E": [row.output.summary for row in group],
                "first sentences": [lead(r.case.item.source, r.output.summary) for r in group],
                "do nothing": [row.case.item.summary for row in group],
            }
            for system, texts in systems.items():
                label = {"Set": f"{name}, {mode}", "Summary": system, "n": str(len(group))}
                spent = cost(by_set(in_mode)[name]) if system == "C3E" else {}
                lines.append({**label, **_content(group, texts, bert_model), **spent})
    return table("Content, against the reference", lines)


def _content(rows: Sequence[Row], texts: list[str], bert_model: str | None) -> dict[str, str]:
    references = [row.case.item.reference or "" for row in rows]
    values = list(map(rouge, texts, references))
    labels = list(ROUGES.values())
    if bert_model:
        labels.append(f"BERTScore ({bert_model})")
        for value, text, reference in zip(values, texts, references, strict=True):
            value[labels[-1]] = bertscore(text, reference, bert_model)
    sample = Sample(values, [row.case.item.source for row in rows])
    words = sum(len(text.split()) for text in texts) / len(texts)
    return {"Words": f"{words:.0f}", **{label: figure(sample.mean(label)) for label in labels}}


def _by_mode(rows: Sequence[Row]) -> Iterator[tuple[str, list[Row]]]:
    for with_draft, mode in ((True, "with a draft"), (False, "without a draft")):
        if group := [row for row in rows if row.case.with_draft == with_draft]:
            yield mode, group


def _asking(rows: Sequence[Row], kinds: Sequence[str]) -> list[Row]:
    return [row for row in rows if any(c.kind in kinds for c in row.case.constraints)]


def _line(name: str, rows: Sequence[Row], kinds: Sequence[str]) -> dict[str, str]:
    """A line in which each graded instruction of these kinds counts once."""
    rows = _asking(rows, kinds)
    values, sources = [], []
    for row in finished(rows):
        before = grades(row, original=True)
        for kind, grade in grades(row).items():
            if kind in kinds:
                met = {"met": grade >= MET_FROM, "idle met": before[kind] >= MET_FROM}
                values.append({"grade": grade, "idle grade": before[kind], **met})
                sources.append(row.case.item.source)
    sample = Sample(values, sources)
    false = sum(kind in kinds for row in finished(rows) for kind in falsely_met(row))
    passed = sample_of(rows, lambda row: {"passed": row.output.status == "passed"})
    return {
        "Instructions": name,
        "Asked": str(sum(c.kind in kinds for row in rows for c in row.case.constraints)),
        "Scored": str(len(values)),
        "Met": figure(sample.mean("met")) if values or not finished(rows) else "not judged",
        "CAS": figure(sample.mean("grade"), percent=False),
        "Reported met but not": str(false) if values else BLANK,
        "Do nothing: met": figure(sample.mean("idle met")),
        "Do nothing: CAS": figure(sample.mean("idle grade"), percent=False),
        "Status passed": figure(passed.mean("passed")),
        **cost(rows),
    }
