"""Scorers that ask a classifier: of each clause, after DAE, or of a sentence, after FactCC."""

import re

from c3e.errors import InputError
from evals.scorers.evidence import nearest
from evals.scorers.models import open_model, read_pairs

CLAUSE_MODEL = "facebook/bart-large-mnli"
FACTCC = "manueldeprada/FactCC"

_KIND = "ForSequenceClassification"
_PREMISE_WORDS = 80
_SHORTEST_CLAUSE = 4
_BOUNDARY = re.compile(
    r"(?<=[,;:]) (?=\D)| (?=(?:after|although|and|because|before|but|when|which|while|who) )"
)


def clauses(sentence: str) -> list[str]:
    """Cut at punctuation and conjunctions. A piece too short to state anything joins the next."""
    found = [""]
    for piece in _BOUNDARY.split(sentence):
        if len(found[-1].split()) >= _SHORTEST_CLAUSE:
            found.append("")
        found[-1] = f"{found[-1]} {piece}".strip()
    if len(found) > 1 and len(found[-1].split()) < _SHORTEST_CLAUSE:
        found[-2:] = [" ".join(found[-2:])]
    return found


def clause_scores(source: str, sentence: str) -> list[float]:
    """For each clause, the chance that the source's nearest sentences entail it."""
    premise = nearest(source, sentence, _PREMISE_WORDS)
    return _support(CLAUSE_MODEL, [(premise, clause) for clause in clauses(sentence)])


def classifier_scores(model: str, source: str, sentence: str) -> list[float]:
    """The chance that the sentence is right, given as much of the source's start as fits."""
    return _support(model, [(source, sentence)])


def supported_label(model: str) -> int:
    for index, label in open_model(_KIND, model)[1].config.id2label.items():
        if label.lower() in ("correct", "entailment"):
            return int(index)
    raise InputError(f"{model} has no label 'correct' or 'entailment'; name another classifier")


def _support(model: str, pairs: list[tuple[str, str]]) -> list[float]:
    logits = read_pairs(_KIND, model, pairs)[1].logits
    return list(logits.float().softmax(-1)[:, supported_label(model)].tolist())
