"""Sentences, and the ones in a source that are nearest to a claim."""

from functools import lru_cache

import pysbd
from sklearn.feature_extraction.text import TfidfVectorizer

from evals.measures.content import spaced


@lru_cache(maxsize=64)
def sentences(text: str) -> list[str]:
    pieces = pysbd.Segmenter(clean=False).segment(spaced(text))
    return [piece.strip() for piece in pieces if any(map(str.isalnum, piece))]


def nearest(source: str, claim: str, words: int) -> str:
    """The most similar sentences by tf-idf, about `words` in all, in the source's order."""
    pool = sentences(source)
    vectors = TfidfVectorizer(token_pattern=r"\w+").fit_transform([claim, *pool])
    similarity = (vectors[1:] @ vectors[0].T).toarray().ravel()
    chosen = []
    for index in (-similarity).argsort(kind="stable"):
        if words > 0:
            chosen.append(index)
            words -= len(pool[index].split())
    return " ".join(pool[index] for index in sorted(chosen))
