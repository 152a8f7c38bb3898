"""The source as numbered sentences, and the search for a claim's evidence among them."""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from c3e.text.sentences import Span, speaker_of, split_blocks, split_sentences
from c3e.text.words import UNSPACED, one_line, terms

_PIECE = re.compile(r"\S.{0,598}\S(?=\s|$)|\S{1,600}", re.DOTALL)
_UNSPACED = re.compile(f"[{UNSPACED}]")


class Passage(NamedTuple):
    """One sentence of the source. `speaker` is set inside a turn of dialogue."""

    text: str
    start: int
    end: int
    speaker: str

    @property
    def size(self) -> int:
        """Roughly its length in words."""
        return len(self.text.split()) + len(_UNSPACED.findall(self.text))


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        self.passages = list(_passages(text))
        self.terms = [frozenset(terms(f"{p.speaker} {p.text}")) for p in self.passages]
        self.size = sum(passage.size for passage in self.passages)
        self._postings: dict[str, list[int]] = defaultdict(list)
        for number, found in enumerate(self.terms):
            for term in found:
                self._postings[term].append(number)

    def __contains__(self, term: str) -> bool:
        return term in self._postings

    def weight(self, term: str) -> float:
        """How rare a term is in the source."""
        return math.log(1 + len(self.passages) / (len(self._postings.get(term, ())) + 0.5))

    def rank(self, wanted: Iterable[str], most: int) -> list[int]:
        """The passages that share most with `wanted`, best first."""
        scores: dict[int, float] = defaultdict(float)
        for term in sorted(set(wanted)):
            weight = self.weight(term)
            for number in self._postings.get(term, ()):
                scores[number] += weight
        return heapq.nlargest(
            most, scores, key=lambda n: (scores[n] / (40 + len(self.terms[n])), -n)
        )

    def cover(self, claim: str, most: int = 3) -> list[int]:
        """A few passages that together hold the claim's words, best first."""
        missing = set(terms(claim))
        chosen: list[int] = []
        while len(chosen) < most and (best := self.rank(missing, 1)):
            chosen += best
            missing -= self.terms[best[0]]
        return chosen

    def select(self, claim: str, budget: int) -> list[int]:
        """About `budget` words that bear on the claim, in the source's order."""
        if self.size <= budget:
            return list(range(len(self.passages)))
        cover = self.cover(claim, 5)
        ranked = self.rank(terms(claim), budget // 10)
        around = [n + step for n in cover[:2] for step in (-1, 1)]
        wanted = [*cover[:3], *ranked[:3], *cover[3:], *around, 0, *ranked, *range(budget // 10)]
        return self.fit(wanted, budget)

    def fit(self, wanted: Iterable[int], budget: int) -> list[int]:
        """As many of `wanted` as fit in `budget` words (one at least), in the source's order."""
        chosen: list[int] = []
        for number in dict.fromkeys(wanted):
            if 0 <= number < len(self.passages):
                size = self.passages[number].size
                if size <= budget or not chosen:
                    chosen.append(number)
                    budget -= size
        return sorted(chosen)

    def read(self, numbers: Iterable[int]) -> str:
        """The passages as running text, in which every remark keeps its speaker."""
        parts = []
        previous = -2
        for number in numbers:
            passage = self.passages[number]
            text = one_line(passage.text)
            if passage.speaker and number != previous + 1 and not speaker_of(text):
                text = f"{passage.speaker}: {text}"
            parts.append(text)
            previous = number
        return " ".join(parts)


def _passages(text: str) -> Iterator[Passage]:
    blocks = list(split_blocks(text))
    speakers = Counter(speaker_of(block.text) for block in blocks)
    is_dialogue = speakers[""] <= 2 * (len(blocks) - speakers[""])
    for block in blocks:
        speaker = speaker_of(block.text) if is_dialogue else ""
        for sentence in split_sentences(block.text):
            for piece in _pieces(sentence):
                yield Passage(
                    piece.text, block.start + piece.start, block.start + piece.end, speaker
                )


def _pieces(sentence: Span) -> Iterator[Span]:
    """Unpunctuated speech makes endless sentences; no passage is over 600 characters."""
    for piece in _PIECE.finditer(sentence.text):
        yield Span(piece[0], sentence.start + piece.start(), sentence.start + piece.end())
