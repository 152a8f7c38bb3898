"""Small changes that code can propose for an English sentence. The verifier judges them."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from c3e.facts.rules import Fault
from c3e.text.words import STOP_WORDS, TOKEN, fold, stem

_PREPOSITION = (
    "in|on|at|during|after|before|following|since|near|across|amid|despite|because of|due to|"
    "ahead of|as part of|with|for|from|by"
)
_JOINT = "and|but|while|which|who|whose|where|when|because|although|though|so that|as well as"
_CLAUSE_END = r"(?=,\s|[;:]\s|[.!?]\W*$)"
_WORDS = r"(?:(?!,\s|[;:]\s)[^()])+?"
_OPTIONAL = [
    re.compile(pattern)
    for pattern in (
        r"\s\([^()]*\)",
        # A phrase that ends a clause, or that another such phrase follows.
        rf"\s(?:{_PREPOSITION})\s{_WORDS}{_CLAUSE_END}",
        rf"\s(?:{_PREPOSITION})\s(?:\S+\s){{0,3}}?[^\s,]+"
        rf"(?=\s(?:{_PREPOSITION}|has|have|is|are)\s)",
        rf",?\s(?:{_JOINT})\s{_WORDS}{_CLAUSE_END}",
        rf",\s(?:{_JOINT}|including|with|\w+ing)\s.+?(?=[.!?]\W*$)",
        rf",\s(?:who|which|whose|an?|the|including|aged|\d+)\b(?:\s{_WORDS})?,(?=\s)",
        rf"^(?i:{_PREPOSITION}|although|while)\s{_WORDS},\s",
        r"\s(?:last|this|next)\s(?:week|month|year|season|summer|night)\b(?!['\u2019])",
        r",\s[^,]*\b(?:said|says?|suggests?|shows?|reports?|heard|announced)(?=\.$)",
    )
]
# Words that cannot end a sentence, and so tell that what followed them was not optional.
_NEEDS_MORE = re.compile(
    r"\b(?:an?|the|of|to|and|or|but|that|than|is|are|was|were|be|been|being|has|have|had|will|"
    r"between|both|such|its|their|his|her|based|located|according|compared|focus(?:e[sd]|ing)?|"
    r"rel(?:y|ies|ied)|depends?|result(?:s|ed|ing)?|involved|interested|accused|charged|known|"
    r"responsible|calls?|called|calling|aimed|followed|caused|due|up|ranging|not|including|"
    r"in|on|at|for|from|by|with|as|after|before|since|about|because|one)\W*$",
    re.IGNORECASE,
)
_BEFORE_MODIFIER = re.compile(
    r"(?:^|\b(?:an?|the|former|its|their|his|her|new)\s|['\u2019]s\s)$", re.I
)
_NOT_AN = re.compile(r"(?i:uni|use|usu|eu|one)|U[A-Z]")
_AN = re.compile(r"(?i:[aeiou]|hour|honest|heir)|8|1[18]\b|[FHLMNRSX][A-Z]+\b")


class Edit(NamedTuple):
    """Put `text` in place of `sentence[start:end]`."""

    start: int
    end: int
    text: str = ""

    def apply(self, sentence: str) -> str:
        head, tail = sentence[: self.start], self.text + sentence[self.end :]
        if article := re.search(r"\b([Aa])n? $", head):
            vowel = _AN.match(tail) and not _NOT_AN.match(tail)
            head = head[: article.start()] + article[1] + ("n " if vowel else " ")
        if not head and sentence[0].isupper():
            tail = tail[:1].upper() + tail[1:]
        return head + tail

    def touches(self, other: "Edit") -> bool:
        return self.start <= other.end and other.start <= self.end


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
    found = re.search(rf"(?<!\w){re.escape(span)}(?!\w)", sentence)
    return Edit(*found.span()) if found else None


def own_values(sentence: str, faults: list[Fault]) -> Iterator[Edit]:
    """The source's figure or date in place of a wrong one."""
    for fault in faults:
        if fault.remedy and (place := locate(sentence, fault.span)):
            yield place._replace(text=fault.remedy)


def own_words(sentence: str, passage: str) -> Iterator[Edit]:
    """Where the sentence follows a passage on both sides of a gap, the passage's words for it."""
    ours, theirs = (list(TOKEN.finditer(text)) for text in (sentence, passage))
    a, b = ([stem(fold(token[0])) for token in tokens] for tokens in (ours, theirs))
    blocks = SequenceMatcher(None, a, b, autojunk=False).get_matching_blocks()[:-1]
    for left, right in pairwise(blocks):
        i, j = left.a + left.size, left.b + left.size
        gap, filling = a[i : right.a], b[j : right.b]
        anchors = [a[block.a : block.a + block.size] for block in (left, right)]
        content = [
            sum(word.isalnum() and word not in STOP_WORDS for word in run) for run in anchors
        ]
        holds = sum(content) >= 2 and min(left.size, right.size) + min(content) >= 2
        ends = right.a == len(a) - 1 and content[0] >= 2
        matters = any(map(_is_content, gap)) or any(
            word in ("not", "never", "may", "might", "could") for word in filling
        )
        if (holds or ends) and matters and len(gap) <= 4 and len(filling) <= 4:
            text = passage[theirs[j - 1].end() : theirs[right.b].start()]
            yield Edit(ours[i - 1].end(), ours[right.a].start(), text)


def _is_content(word: str) -> bool:
    return word[-1].isalnum() and word not in STOP_WORDS


def cuts(sentence: str, suspect: Edit) -> list[Edit]:
    """Optional phrases that hold the suspect span, shortest first."""
    found = set()
    for pattern in _OPTIONAL:
        for start in range(len(sentence)):
            phrase = pattern.match(sentence, start)
            if phrase and _can_go(sentence, *phrase.span()):
                found.add(Edit(*phrase.span()))
    found |= set(as_modifier(sentence, suspect))
    holding = [cut for cut in found if cut.start <= suspect.start and suspect.end <= cut.end]
    return sorted(holding, key=lambda cut: (cut.end - cut.start, cut.start))


def _can_go(sentence: str, start: int, end: int) -> bool:
    head, rest = sentence[:start], sentence[:start] + sentence[end:]
    if start and (_NEEDS_MORE.search(head) or head.endswith(",")):
        return False
    if sentence.startswith(", wh", start) and sentence.startswith(",", end):
        return False  # an aside goes with both of its commas
    splits_a_pair = sentence[start:end].lstrip(", ").startswith("and ") and re.search(
        r"\b(?:between|both)\b", head
    )
    return not splits_a_pair and len(rest.split()) >= max(4, len(sentence.split()) * 0.4)


def as_modifier(sentence: str, suspect: Edit) -> Iterator[Edit]:
    """A first name before a surname, or a word between an article and its noun."""
    head, words, tail = (
        sentence[: suspect.start],
        sentence[suspect.start : suspect.end],
        sentence[suspect.end :],
    )
    following = re.match(r" (\w[\w-]*)", tail)
    if not following or fold(following[1]) in STOP_WORDS or head[-1:] not in ("", " "):
        return
    starts_name = words[0].isupper() and following[1][0].isupper()
    if starts_name or (_BEFORE_MODIFIER.search(head) and not following[1].endswith("ed")):
        yield Edit(suspect.start, suspect.end + 1)
