"""Seeded orders in which every prefix is a fair sample."""

import hashlib
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import TypeVar

from evals.data import Item

T = TypeVar("T")


def interleave(groups: Iterable[Sequence[T]]) -> list[T]:
    """One from each group in turn, until all are used up."""
    return [entry for turn in zip_longest(*groups) for entry in turn if entry is not None]


def shuffled(items: Iterable[Item], seed: int) -> list[Item]:
    """A random order in which no source comes up again before every other has had its turn."""
    by_source: dict[str, list[Item]] = {}
    for item in sorted(items, key=lambda i: hashlib.sha256(f"{seed}:{i.id}".encode()).digest()):
        by_source.setdefault(item.source, []).append(item)
    return interleave(by_source.values())


def balanced(items: Sequence[Item], seed: int) -> list[Item]:
    """Consistent and faulty summaries alternate for as long as both last."""
    return interleave(
        shuffled((item for item in items if item.consistent == label), seed)
        for label in (True, False)
    )
