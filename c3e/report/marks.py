"""Cut text into the pieces that a page marks.

The cuts are made here, in code points, because a browser counts UTF-16 units.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Literal, NamedTuple

# Thai, Japanese and Chinese put no spaces between words, so each character counts as one.
_UNSPACED = "\u0e00-\u0e7f\u3001-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"\s*(?:[{_UNSPACED}]|[^\s{_UNSPACED}]+)|\s+")


class Piece(NamedTuple):
    text: str
    claims: list[int]


class Edit(NamedTuple):
    kind: Literal["same", "removed", "added"]
    text: str


def pieces(text: str, spans: Iterable[tuple[int, int, int]]) -> Iterator[Piece]:
    """All of `text`, cut at each `(start, end, claim)`. Spans may overlap."""
    steps: dict[int, Counter[int]] = defaultdict(Counter)
    for start, end, claim in spans:
        steps[start][claim] += 1
        steps[end][claim] -= 1
    covering: Counter[int] = Counter()
    for start, end in pairwise(sorted({0, len(text), *steps})):
        covering += steps[start]
        yield Piece(text[start:end], sorted(covering))


def word_diff(before: str, after: str) -> Iterator[Edit]:
    """What is the same and what is added make up `after` exactly."""
    old, new = _WORD.findall(before), _WORD.findall(after)
    matcher = SequenceMatcher(None, [word.strip() for word in old], [word.strip() for word in new])
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if tag in ("delete", "replace"):
            yield Edit("removed", "".join(old[old_start:old_end]))
        if tag != "delete":
            yield Edit("same" if tag == "equal" else "added", "".join(new[new_start:new_end]))
