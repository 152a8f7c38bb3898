"""A change to part of one sentence."""

import re
from typing import NamedTuple

_NOT_AN = re.compile(r"(?i:uni|use|usu|eu|one)|U[A-Z]")
_AN = re.compile(r"(?i:[aeiou]|hour|honest|heir)|8|1[18]\b|[FHLMNRSX][A-Z]+\b")


class Edit(NamedTuple):
    """Put `text` in place of `sentence[start:end]`."""

    start: int
    end: int
    text: str = ""

    def apply(self, sentence: str) -> str:
        head, tail = sentence[: self.start], self.text + sentence[self.end :]
        if (article := re.search(r"\b([Aa])n? $", head)) and not tail.startswith("_"):
            vowel = _AN.match(tail) and not _NOT_AN.match(tail)
            head = head[: article.start()] + article[1] + ("n " if vowel else " ")
        if not head and sentence[0].isupper():
            tail = tail[:1].upper() + tail[1:]
        return head + tail


def apply_all(sentence: str, edits: list[Edit]) -> str:
    """Edits that overlap are merged."""
    merged: list[Edit] = []
    for edit in sorted(edits):
        if merged and edit.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(edit.end, merged[-1].end))
        else:
            merged.append(edit)
    for edit in reversed(merged):
        sentence = edit.apply(sentence)
    return sentence


def locate(sentence: str, span: str) -> Edit | None:
    found = re.search(rf"(?<!\w)(?<!\d[.,]){re.escape(span)}(?!\w|[.,]\d)", sentence)
    return Edit(*found.span()) if found else None
