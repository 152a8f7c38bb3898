"""Which sentences of the source say most about the whole."""

import math
from collections import Counter

from c3e.editing.splice import stands_alone
from c3e.facts.source import Source
from c3e.text.words import terms

# Up to this many words, a document usually leads with what matters.
_ARTICLE_WORDS = 2500


def central(source: Source, focus: str = "") -> list[int]:
    """Every passage's number, most summary-worthy first."""
    counts = Counter(term for found in source.terms for term in found)
    topical = {term: math.log(count) * source.weight(term) for term, count in counts.items()}
    density = [sum(topical[t] for t in found) / (8 + len(found)) for found in source.terms]
    densest = max(density, default=0) or 1
    wanted = set(terms(focus))

    def worth(number: int) -> float:
        passage = source.passages[number]
        score = density[number] / densest
        if source.size <= _ARTICLE_WORDS and not passage.speaker:
            score += 2 / (1 + number / 3)
        if wanted:
            score += 3 * len(wanted & source.terms[number]) / len(wanted)
        return score if stands_alone(source, number) else score / 2.5

    return sorted(range(len(source.passages)), key=lambda number: -worth(number))
