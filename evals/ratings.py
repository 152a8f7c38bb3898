"""The human study: export a blind sheet of a study's summaries, or read filled ones back."""

import argparse
from itertools import combinations
from pathlib import Path

import numpy as np
from sklearn.metrics import cohen_kappa_score

from c3e.errors import InputError
from evals.markdown import BLANK, figure, table
from evals.measures.bootstrap import Sample, mean
from evals.study import sheet
from evals.study.entries import Entry, read_study
from evals.study.tables import main_entries


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add("--export", type=Path, metavar="SHEET.csv", help="write an empty sheet")
    add("--read", type=Path, nargs="+", metavar="SHEET.csv", help="one filled sheet for each rater")


def run(args: argparse.Namespace) -> int:
    study = {name: main_entries(name, found) for name, found in read_study(args.folder).items()}
    entries = [entry for main in study.values() for entry in main]
    if args.export:
        if args.export.exists():
            raise InputError(f"{args.export} exists and may hold ratings; name a new file")
        print(f"{sheet.export(entries, args.export)} summaries to rate are in {args.export}")
        return 0
    ids = {sheet.summary_id(entry, row) for entry in entries for row in entry.rows.values()}
    raters = {path: sheet.read(path, ids) for path in args.read}
    for name, main in study.items():
        print(
            table(f"{name}: mean ratings", [_means(e, list(raters.values())) for e in main]), end=""
        )
    lines = [
        {
            "Scale": scale,
            "Sheets": f"{a}, {b}",
            **agreement(raters[a][scale], raters[b][scale]),
        }
        for scale in sheet.SCALES
        for a, b in combinations(raters, 2)
    ]
    print(table("Agreement", lines), end="")
    return 0


def agreement(first: dict[str, int], second: dict[str, int]) -> dict[str, str]:
    """Over the summaries that both have rated. Kappa is undefined if they used one rating only."""
    pairs = np.array([(rating, second[name]) for name, rating in first.items() if name in second])
    cells = {"n": str(len(pairs)), "Same": BLANK, "Weighted kappa": BLANK}
    if len(pairs):
        cells["Same"] = f"{np.mean(pairs[:, 0] == pairs[:, 1]):.0%}"
    if len(np.unique(pairs)) > 1:
        kappa = cohen_kappa_score(*pairs.T, labels=[1, 2, 3, 4, 5], weights="quadratic")
        cells["Weighted kappa"] = f"{kappa:.2f}"
    return cells


def _means(entry: Entry, raters: list[sheet.Ratings]) -> dict[str, str]:
    """Each summary counts once, with the mean of the ratings that it got."""
    rows = list(entry.rows.values())
    values = [
        {
            scale: mean(
                np.array([r[scale].get(sheet.summary_id(entry, row), np.nan) for r in raters])
            )
            for scale in sheet.SCALES
        }
        for row in rows
    ]
    sample = Sample(values, [row.case.item.source for row in rows])
    return {
        "System": entry.system,
        "Rated": str(sum(not np.isnan(list(value.values())).all() for value in values)),
        **{scale.title(): figure(sample.mean(scale), percent=False) for scale in sheet.SCALES},
    }
