"""What an instruction asks for, apart from its wording, and how the countable ones are graded."""

import re
from typing import Literal, get_args

import pysbd
from pydantic import BaseModel

Kind = Literal["length", "keywords", "focus", "tone", "perspective", "style"]
Unit = Literal["words", "sentences", "characters"]
KINDS: tuple[Kind, ...] = get_args(Kind)
MET_FROM = 4

_LIST_MARKER = re.compile(r"^\s*(?:[-*\u2022]|\d{1,2}[.)])\s+", re.MULTILINE)


class Constraint(BaseModel):
    kind: Kind
    unit: Unit = "words"
    minimum: int = 0
    maximum: int = 0
    include: list[str] = []
    exclude: list[str] = []
    value: str = ""  # the topic, tone, perspective or style

    @property
    def countable(self) -> bool:
        return self.kind in ("length", "keywords")

    def grade(self, summary: str) -> int:
        """For a countable constraint: 5 when it is met, else 1 to 3 by how near the summary is."""
        if not summary.strip():
            return 1
        if self.kind == "keywords":
            right = [mentions(summary, phrase) for phrase in self.include]
            right += [not mentions(summary, phrase) for phrase in self.exclude]
            return 5 if all(right) else 3 if 2 * sum(right) >= len(right) else 1 + any(right)
        found = length(summary, self.unit)
        nearest = min(max(found, self.minimum), self.maximum)
        miss = abs(found - nearest) / nearest if found != nearest else 0
        return 5 if not miss else 3 if miss <= 0.1 else 2 if miss <= 0.5 else 1


def length(text: str, unit: Unit) -> int:
    if unit == "characters":
        return len(text.strip())
    text = _LIST_MARKER.sub("", text)
    pieces = text.split() if unit == "words" else pysbd.Segmenter(clean=False).segment(text)
    return sum(any(character.isalnum() for character in piece) for piece in pieces)


def mentions(text: str, phrase: str) -> bool:
    """As whole words, in any case."""
    pattern = r"\s+".join(map(re.escape, phrase.split()))
    return bool(re.search(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE))
