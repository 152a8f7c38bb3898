"""The source as numbered sentences, and the search for a claim's evidence among them."""

import heapq
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from c3e.facts.injection import addresses_summariser
from c3e.result import Evidence
from c3e.text.language import language_of
from c3e.text.numbers import Figure, find_figures
from c3e.text.quotations import open_quotation
from c3e.text.sentences import LIST_MARKER, speaker_of, split_blocks, split_sentences
from c3e.text.words import UNSPACED, one_line, terms, words

_PIECE = re.compile(r"\S.{0,598}\S(?=\s|$)|\S{1,600}", re.DOTALL)
_INSIGNIFICANT = re.compile(r"[\s\"'`*_\u2018\u2019\u201c\u201d]|(?<!\d),|,(?!\d)|\.(?=[\W_]*$)")
_UNSPACED = re.compile(f"[{UNSPACED}]")


class Passage(NamedTuple):
    """One sentence of the source. `speaker` is set inside a turn of dialogue."""

    text: str
    start: int
    end: int
    speaker: str
    quoted: str  # the mark of a quotation that an earlier sentence opened
    listed: bool  # an item of a list, which its lead-in may deny

    @property
    def size(self) -> int:
        """Roughly its length in words."""
        return len(self.text.split()) + len(_UNSPACED.findall(self.text))


class Source:
    """Sentences that address the summariser are `ignored`: they support nothing."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.passages: list[Passage] = []
        self.ignored: list[Passage] = []
        for passage in _passages(text):
            (self.ignored if addresses_summariser(passage.text) else self.passages).append(passage)
        self.terms = [frozenset(terms(f"{p.speaker} {p.text}")) for p in self.passages]
        self.size = sum(passage.size for passage in self.passages)
        self._postings: dict[str, list[int]] = defaultdict(list)
        for number, found in enumerate(self.terms):
            for term in found:
                self._postings[term].append(number)

    def __contains__(self, term: str) -> bool:
        return term in self._postings

    @cached_property
    def language(self) -> str:
        sample = self.passages[:: max(1, len(self.passages) // 20)]
        return language_of(" ".join(passage.text for passage in sample)) or "English"

    @cached_property
    def copies(self) -> dict[str, list[int]]:
        """Passage numbers by `signature`, with and without the speaker's name in front."""
        found = defaultdict(list)
        for number, passage in enumerate(self.passages):
            found[signature(passage.text)].append(number)
            if passage.speaker and not speaker_of(passage.text):
                found[signature(f"{passage.speaker}: {passage.text}")].append(number)
        return dict(found)

    @cached_property
    def wording(self) -> str:
        """Every word, folded, with one space on each side."""
        return f" {' '.join(word for p in self.passages for word in words(p.text))} "

    @cached_property
    def figures(self) -> list[Figure]:
        return [figure for passage in self.passages for figure in find_figures(passage.text)]

    @cached_property
    def names(self) -> list[str]:
        return sorted(set(re.findall(r"(?<=[a-z,] )[A-Z]\w{3,}", self.text)))

    @cached_property
    def has_numeric_dates(self) -> bool:
        return bool(re.search(r"\b\d{1,4}([/.-])\d{1,2}\1\d{1,4}\b", self.text))

    def language_of(self, summary: str) -> str:
        """A summary that is mostly the source's own words is in the source's language."""
        found = terms(summary)
        if 3 * sum(term in self for term in found) >= 2 * len(found):
            return self.language
        return language_of(summary) or self.language

    def evidence(self, number: int) -> Evidence:
        """In a paged document, a form feed ends each page."""
        text, start, end, *_ = self.passages[number]
        page = self.text.count("\f", 0, start) + 1 if "\f" in self.text else None
        return Evidence(text=text, start=start, end=end, page=page)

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
        return self.fit(self.nearest(claim, budget), budget)

    def nearest(self, claim: str, budget: int) -> list[int]:
        """Enough passages to fill `budget` words, most useful first."""
        cover = self.cover(claim, 5)
        ranked = self.rank(terms(claim), budget // 10)
        around = [n + step for n in cover[:2] for step in (-1, 1)]
        return [*cover[:3], *ranked[:3], *cover[3:], *around, 0, *ranked, *range(budget // 10)]

    def stretches(self, claim: str, budget: int, most: int) -> list[list[int]]:
        """Separate runs of adjoining passages that hold most of the claim's words, best first."""
        wanted = set(terms(claim))
        steps = sorted(range(-budget // 16, budget // 12), key=abs)
        runs = [self.fit((n + step for step in steps), budget) for n in self.rank(wanted, 60)]
        runs.sort(key=lambda run: -self._held(wanted, run))
        chosen: list[list[int]] = []
        for run in runs:
            if len(chosen) < most and not any(run[len(run) // 2] in other for other in chosen):
                chosen.append(run)
        return chosen

    def _held(self, wanted: set[str], numbers: list[int]) -> float:
        held = wanted & set().union(*(self.terms[number] for number in numbers))
        return sum(map(self.weight, sorted(held)))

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


def signature(sentence: str) -> str:
    """What stays the same when a sentence is copied: case, spacing and quotation marks may not."""
    marker = LIST_MARKER.match(sentence)
    text = unicodedata.normalize("NFC", sentence[marker.end() if marker else 0 :])
    return _INSIGNIFICANT.sub("", text).casefold()


def _passages(text: str) -> Iterator[Passage]:
    blocks = list(split_blocks(text))
    speakers = Counter(speaker_of(block.text) for block in blocks)
    is_dialogue = speakers[""] <= 2 * (len(blocks) - speakers[""])
    listed = False
    for before, block in zip([None, *blocks], blocks, strict=False):
        opened = bool(before and before.text.rstrip("*_").endswith(":"))
        listed = bool(LIST_MARKER.match(block.text)) and (listed or opened)
        speaker = speaker_of(block.text) if is_dialogue else ""
        quoted = ""
        for sentence in split_sentences(block.text):
            # Unpunctuated speech makes endless sentences; no passage is over 600 characters.
            for piece in _PIECE.finditer(sentence.text):
                start = block.start + sentence.start + piece.start()
                yield Passage(piece[0], start, start + len(piece[0]), speaker, quoted, listed)
            quoted = open_quotation(sentence.text, quoted)
