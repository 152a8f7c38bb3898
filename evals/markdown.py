"""Figures and tables as Markdown."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from evals.measures.bootstrap import Sample, Values, interval
from evals.records import Row

BLANK = "-"


def figure(estimate: Values, percent: bool = True) -> str:
    """A value with its interval, such as `71.0 [62.5, 79.1]`."""
    if np.isnan(estimate[0]):
        return BLANK
    value, *bounds = (
        f"{100 * number:.1f}" if percent else f"{number:.2f}"
        for number in (estimate[0], *(interval(estimate) or ()))
    )
    return f"{value} [{', '.join(bounds)}]" if bounds else value


def finished(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if row.result]


def sample_of(rows: Iterable[Row], scores: Callable[[Row], Mapping[str, float]]) -> Sample:
    done = finished(rows)
    return Sample([scores(row) for row in done], [row.case.item.source for row in done])


def by_set(rows: Iterable[Row]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(row.case.item.set, []).append(row)
    return groups


def cost(rows: Sequence[Row]) -> dict[str, str]:
    """The cells that stand beside every quality figure: errors, and the mean cost of a row."""
    cells = {"Errors": str(sum(not row.result for row in rows))}
    usages = [row.best.usage for row in rows if row.best]
    spent = [(u.calls, u.input_tokens + u.output_tokens, u.seconds) for u in usages]
    if spent:
        calls, tokens, seconds = np.mean(spent, axis=0)
        cells |= {"Calls": f"{calls:.1f}", "Tokens": f"{tokens:.0f}", "Seconds": f"{seconds:.1f}"}
    return cells


def table(title: str, lines: Sequence[Mapping[str, str]]) -> str:
    """A titled table with a column for each key; nothing when there are no lines."""
    if not lines:
        return ""
    columns = list(dict.fromkeys(name for line in lines for name in line))
    body = [[line.get(name, BLANK) for name in columns] for line in lines]
    grid = [columns, ["---"] * len(columns), *body]
    return f"## {title}\n\n" + "".join(f"| {' | '.join(cells)} |\n" for cells in grid) + "\n"
