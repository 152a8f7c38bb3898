"""Measures of a checker. Each is NaN where it is undefined.

scikit-learn's versions, which the tests compare with, validate their input on every call and
would take a minute over the resamples of one table.
"""

import zlib

import numpy as np

from c3e.result import Result
from evals.data import Item
from evals.measures.bootstrap import Values, mean


def labels(item: Item) -> dict[str, float]:
    """The columns that the measures below compare a score with."""
    return {
        "consistent": item.consistent,
        "human": np.nan if item.human_score is None else item.human_score,
        "system": zlib.crc32((item.system or "").encode()),
    }


def consistency_score(result: Result) -> float:
    """From 0 to 1: the support of the weakest claim."""
    fallback = ((result.factuality or 1) - 1) / 4
    supports = (fallback if claim.support is None else claim.support for claim in result.claims)
    return min(supports, default=fallback)


def recall(consistent: Values, passed: Values) -> float:
    """The share of faulty summaries that did not pass."""
    return 1 - mean(passed[consistent == 0])


def precision(consistent: Values, passed: Values) -> float:
    """The share of summaries that did not pass that are faulty."""
    return 1 - mean(consistent[passed == 0])


def balanced_accuracy(consistent: Values, passed: Values) -> float:
    return (mean(passed[consistent == 1]) + recall(consistent, passed)) / 2


def auc(consistent: Values, score: Values) -> float:
    """The chance that a consistent summary outscores a faulty one; a tie counts half."""
    good, bad = score[consistent == 1], np.sort(score[consistent == 0])
    if not bad.size:
        return np.nan
    beaten = (bad.searchsorted(good, "left") + bad.searchsorted(good, "right")) / 2
    return mean(beaten) / bad.size


def partial_correlation(human: Values, score: Values, system: Values) -> float:
    """Pearson's r once each summariser's mean is taken out of both, as in FRANK's evaluate.py."""
    _, group = np.unique(system, return_inverse=True)
    x, y = (v - (np.bincount(group, v) / np.bincount(group))[group] for v in (human, score))
    spread = x @ x, y @ y
    return float(x @ y / np.sqrt(np.prod(spread))) if min(spread) > 1e-12 else np.nan
