"""Intervals from resampling sources, since summaries of one source rise and fall together."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 1000

Values = NDArray[Any]


class Sample:
    """Rows of named values. NaN, or a missing name, is a value that does not apply to that row."""

    def __init__(self, rows: Sequence[Mapping[str, float]], sources: Sequence[str]) -> None:
        self._rows = rows
        by_source: dict[str, list[int]] = {}
        for index, source in enumerate(sources):
            by_source.setdefault(source, []).append(index)
        groups = list(by_source.values())
        self._draws = [np.arange(len(rows))]
        if len(groups) > 1:
            # Seeded by the data, so that the resamples of two sets are independent.
            random = np.random.default_rng([len(source) for source in by_source])
            for picks in random.integers(len(groups), size=(RESAMPLES, len(groups))).tolist():
                self._draws.append(np.array([index for pick in picks for index in groups[pick]]))

    def estimate(self, measure: Callable[..., float], *names: str) -> Values:
        """`measure` of the named columns: first on the sample itself, then on each resample."""
        columns = [np.array([row.get(n, np.nan) for row in self._rows], float) for n in names]
        estimate = np.full(RESAMPLES + 1, np.nan)
        if self._rows:
            values = [measure(*(column[draw] for column in columns)) for draw in self._draws]
            estimate[: len(values)] = values
        return estimate

    def mean(self, name: str) -> Values:
        return self.estimate(mean, name)


def mean(values: Values) -> float:
    known = values[~np.isnan(values)]
    return float(known.sum() / known.size) if known.size else np.nan


def interval(estimate: Values) -> tuple[float, float] | None:
    """The middle 95% of the resamples on which the measure is defined."""
    resamples = estimate[1:][~np.isnan(estimate[1:])]
    if not resamples.size:
        return None
    low, high = np.percentile(resamples, [2.5, 97.5])
    return float(low), float(high)
