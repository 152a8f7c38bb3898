"""The three scorers together, with each sentence's scores kept on disk."""

import argparse
import hashlib
import shelve
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np

from c3e.errors import ModelError
from evals.measures.bootstrap import mean
from evals.scorers import entailment, questions
from evals.scorers.evidence import sentences

QA, CLAUSES, CLASSIFIER = SCORERS = "QA", "Clauses", "Classifier"

Panel = Callable[[str, str], dict[str, float]]


def add_classifier_option(parser: argparse.ArgumentParser) -> None:
    text = "FactCC's checkpoint, or an NLI one (default: %(default)s)"
    parser.add_argument("--classifier", default=entailment.FACTCC, metavar="MODEL", help=text)


def describe(classifier: str) -> str:
    return (
        f"{QA}: questions by {questions.WRITER}, answered by {questions.READER}. "
        f"{CLAUSES}: {entailment.CLAUSE_MODEL}. {CLASSIFIER}: {classifier}.\n\n"
    )


@contextmanager
def open_panel(folder: Path, classifier: str) -> Iterator[Panel]:
    """Scores a (source, summary) from 0 to 1; NaN where no question could be asked."""
    try:
        entailment.supported_label(classifier)
    except ModelError as error:
        raise ModelError(f"{error}, or give another --classifier") from None
    scorers: dict[str, tuple[str, Callable[[str, str], list[float]]]] = {
        QA: (questions.READER, questions.question_scores),
        CLAUSES: (entailment.CLAUSE_MODEL, entailment.clause_scores),
        CLASSIFIER: (classifier, partial(entailment.classifier_scores, classifier)),
    }
    folder.mkdir(parents=True, exist_ok=True)
    with shelve.open(str(folder / "scores")) as saved:

        def scores_of(name: str, source: str, sentence: str) -> list[float]:
            model, scorer = scorers[name]
            key = hashlib.sha256(repr((name, model, source, sentence)).encode()).hexdigest()
            if key not in saved:
                saved[key] = scorer(source, sentence)
                print(f"\rScores saved: {len(saved):,}", end=" ", file=sys.stderr)
            return list(saved[key])

        def panel(source: str, summary: str) -> dict[str, float]:
            return {
                name: mean(
                    np.array([v for s in sentences(summary) for v in scores_of(name, source, s)])
                )
                for name in SCORERS
            }

        yield panel
