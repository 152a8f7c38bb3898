"""The independent scorers against FRANK's human labels, beside the scores that FRANK stores."""

import argparse
from pathlib import Path

import numpy as np

from evals.data import Item, load, stored_scores
from evals.markdown import figure, table
from evals.measures import detection
from evals.measures.bootstrap import Sample
from evals.options import add_sample_options, add_size_option
from evals.sampling import shuffled
from evals.scorers.panel import SCORERS, add_classifier_option, describe, open_panel

_STORED = {"FactCC": "FactCC, as stored", "Dep Entail": "DAE, as stored"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_sample_options(parser, "reporting")
    add_size_option(parser, 60, "summaries from each of FRANK's two sets")
    add_classifier_option(parser)
    text = "for the scores and agreement.md (default: %(default)s)"
    parser.add_argument("--out", type=Path, default=Path("runs/study"), metavar="FOLDER", help=text)


def run(args: argparse.Namespace) -> int:
    sets = {
        name: shuffled(load(args.data, name, args.part), args.seed)[: args.n]
        for name in ("cnndm", "xsum")
    }
    stored = stored_scores(args.data)
    text = describe(args.classifier)
    with open_panel(args.out, args.classifier) as panel:
        rows = {
            name: [
                (
                    item,
                    panel(item.source, item.summary)
                    | {label: stored[item.id][key] for key, label in _STORED.items()},
                )
                for item in items
            ]
            for name, items in sets.items()
        }
    rows["both"] = rows["cnndm"] + rows["xsum"]
    for name, scored in rows.items():
        lines = [_line(scorer, scored) for scorer in (*SCORERS, *_STORED.values())]
        text += table(f"Agreement with people, {name}", lines)
    print(text, end="")
    (args.out / "agreement.md").write_text(text, encoding="utf-8")
    return 0


def _line(scorer: str, scored: list[tuple[Item, dict[str, float]]]) -> dict[str, str]:
    """Over the summaries that this scorer has a score for."""
    known = [(i, s[scorer]) for i, s in scored if s[scorer] is not None and not np.isnan(s[scorer])]
    rows = [{**detection.labels(item), "score": score} for item, score in known]
    sample = Sample(rows, [item.source for item, _ in known])
    correlation = sample.estimate(detection.partial_correlation, "human", "score", "system")
    return {
        "Scorer": scorer,
        "n": str(len(known)),
        "Partial r": figure(correlation, percent=False),
        "AUC": figure(sample.estimate(detection.auc, "consistent", "score")),
    }
