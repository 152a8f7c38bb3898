"""How close a summary is to a reference."""

import re
from functools import cache
from typing import Any

ROUGES = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L"}


def rouge(summary: str, reference: str) -> dict[str, float]:
    """F1, with Porter stemming."""
    scores = _rouge_scorer().score(reference, summary)
    return {label: scores[name].fmeasure for name, label in ROUGES.items()}


def lead(article: str, summary: str) -> str:
    """The article's first sentences, cut to as many words as `summary` has."""
    return " ".join(spaced(article).split()[: len(summary.split())])


def spaced(article: str) -> str:
    """FRANK's XSum articles have no space between sentences."""
    return re.sub(r"(?<=[a-z\d][.!?])(?=[A-Z])", " ", article)


@cache
def _rouge_scorer() -> Any:
    from rouge_score.rouge_scorer import RougeScorer  # slow to import, and few commands need it

    return RougeScorer(list(ROUGES), use_stemmer=True)
