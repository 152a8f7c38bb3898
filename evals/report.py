"""Score the summaries in a study's folder, and write its tables and plots there."""

import argparse
from functools import cache
from pathlib import Path

from evals.options import add_bertscore_option
from evals.scorers.panel import add_classifier_option, describe, open_panel
from evals.study.entries import read_study
from evals.study.measures import Measures
from evals.study.plots import draw
from evals.study.tables import all_tables, main_entries

_NOTES = (
    "Brackets hold 95% bootstrap intervals. Calls, tokens and seconds are means per row. A row "
    "that ended in an error is scored on the best summary so far, or else on the draft.\n\n"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    add_classifier_option(parser)
    add_bertscore_option(parser)


def run(args: argparse.Namespace) -> int:
    study = read_study(args.folder)
    with open_panel(args.folder, args.classifier) as panel:
        measures = Measures(cache(panel), args.bertscore)
        text = describe(args.classifier) + _NOTES
        text += "".join(all_tables(name, entries, measures) for name, entries in study.items())
        print(text, end="")
        (args.folder / "report.md").write_text(text, encoding="utf-8")
        if main := {
            name: m for name, entries in study.items() if (m := main_entries(name, entries))
        }:
            draw(main, measures, args.folder)
    return 0
