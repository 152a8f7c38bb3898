"""Fit the local checker's weights on the tuning part: one set of weights for all data sets."""

import argparse
import json
import random
from collections import Counter
from pathlib import Path

import numpy as np
from rich.progress import track

from c3e.facts import local_checker
from c3e.facts.claims import find_claims
from c3e.facts.rules import find_faults
from c3e.facts.source import Source, signature
from c3e.settings import DEFAULT_CHECKER
from evals.data import Item, load
from evals.options import add_data_option

# Summaries of each label. Sets with long summaries give fewer.
SIZES = {"cnndm": 40, "xsum": 40, "defacto": 70, "summedits": 60, "ragtruth": 35}
_PENALTY = 0.001

Features = dict[str, float]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shipped = Path(local_checker.__file__).with_name("calibration.json")
    add_data_option(parser)
    parser.add_argument("--out", type=Path, default=shipped, help="default: the product's own file")


def run(args: argparse.Namespace) -> int:
    items = [item for name in SIZES for item in _sample(args.data, name)]
    counts = Counter((item.set, item.consistent) for item in items)
    summaries = [
        (claims, item.consistent, 1 / counts[item.set, item.consistent])
        for item in track(items, "scoring")
        if (claims := _features(item))
    ]
    weights = fit(summaries)
    args.out.write_text(json.dumps(weights, indent=2) + "\n")
    print(weights)
    return 0


def fit(summaries: list[tuple[list[Features], bool, float]]) -> Features:
    """Logistic regression on (claims, consistent, weight), where the worst claim decides."""
    names = list(summaries[0][0][0])
    groups = [np.array([[claim[n] for n in names] for claim in s[0]], float) for s in summaries]
    labels = np.array([label for _, label, _ in summaries], float)
    shares = np.array([share for *_, share in summaries])
    shares /= shares.sum()
    weights = np.array([name == names[0] for name in names], float)
    for _ in range(200):  # damped Newton steps, choosing the worst claims anew at each
        worst = np.array([group[np.argmin(group @ weights)] for group in groups])
        p = 1 / (1 + np.exp(-worst @ weights))
        gradient = worst.T @ (shares * (p - labels)) + _PENALTY * weights
        curvature = (worst.T * shares / 4) @ worst + _PENALTY * np.eye(len(names))
        weights -= np.linalg.solve(curvature, gradient) / 2
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def _sample(folder: Path, name: str) -> list[Item]:
    items = load(folder, name, "tuning")
    random.Random(0).shuffle(items)
    by_label = ([item for item in items if item.consistent == label] for label in (True, False))
    return [item for group in by_label for item in group[: SIZES[name]]]


def _features(item: Item) -> list[Features]:
    """Of the claims that the weights decide; none if code alone decides the summary."""
    source, checker = Source(item.source), local_checker.LocalChecker(DEFAULT_CHECKER)
    claims = [c for c in find_claims(item.summary) if signature(c.text) not in source.copies]
    faults = [find_faults(source, claim.reading) for claim in claims]
    if any(fault.certain for found in faults for fault in found):
        return []
    return [checker.features(source, *pair) for pair in zip(claims, faults, strict=True)]
