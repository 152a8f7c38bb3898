"""Other words that code can propose for part of an English sentence. The verifier judges them."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise

from c3e.editing.edit import Edit
from c3e.text.words import STOP_WORDS, TOKEN, fold, stem, terms

_PAIRS = """increase/decrease increased/decreased increases/decreases increasing/decreasing
increase/reduce increased/reduced rise/fall rose/fell rising/falling up/down higher/lower
high/low more/less most/least above/below before/after including/excluding includes/excludes
include/exclude with/without profit/loss profits/losses gain/loss won/lost win/lose buy/sell
bought/sold accepts/rejects accepted/rejected approved/rejected agrees/refuses agreed/refused
confirms/denies confirmed/denied supports/opposes supported/opposed better/worse best/worst
good/bad positive/negative strong/weak easy/difficult cheap/expensive first/last early/late
open/closed opened/closed success/failure successful/unsuccessful raised/lowered raising/lowering
likes/dislikes agree/disagree agreed/disagreed agrees/disagrees correct/incorrect able/unable
available/unavailable possible/impossible many/few large/small new/old
increase/decline increased/declined always/never inside/outside"""
_OPPOSITES = [pair[::step] for pair in (p.split("/") for p in _PAIRS.split()) for step in (1, -1)]
_NEGATION = re.compile(
    r"\b(?P<do>do|does|did)(?: not|n['\u2019]t) (?P<verb>[a-z]+)"
    r"|\b(?P<auxiliary>is|are|was|were|has|have|had|would|could|should)n['\u2019]t\b"
    r"|\b(?:not(?! only)|never|no(?! longer| one)) (?=\w)"
)
_QUALIFIERS = frozenset(("not", "never", "may", "might", "could"))


def own_words(sentence: str, passage: str) -> Iterator[Edit]:
    """Where the sentence follows a passage on both sides of a gap, the passage's words for it."""
    ours, theirs = (list(TOKEN.finditer(text)) for text in (sentence, passage))
    a, b = ([fold(token[0]) for token in tokens] for tokens in (ours, theirs))
    blocks = SequenceMatcher(None, a, b, autojunk=False).get_matching_blocks()[:-1]
    for left, right in pairwise(blocks):
        i, j = left.a + left.size, left.b + left.size
        gap, filling = a[i : right.a], b[j : right.b]
        before, after = (sum(map(_is_content, a[m.a : m.a + m.size])) for m in (left, right))
        anchored = before + after >= 2 and min(left.size, right.size) + min(before, after) >= 2
        ends_both = right.a == len(a) - 1 and before >= 2
        differs = set(terms(" ".join(gap))) - set(terms(" ".join(filling)))
        matters = differs or _QUALIFIERS.intersection(filling)
        if (anchored or ends_both) and matters and len(gap) <= 4 and len(filling) <= len(gap) + 2:
            text = passage[theirs[j - 1].end() : theirs[right.b].start()]
            yield Edit(ours[i - 1].end(), ours[right.a].start(), text)


def affirmations(sentence: str, evidence: str) -> Iterator[Edit]:
    """The sentence without one of its negations."""
    for found in _NEGATION.finditer(sentence):
        text = found["auxiliary"] or ""
        if verb := found["verb"]:
            ending = {"do": "", "does": "s", "did": "ed"}[found["do"]]
            forms = [
                w for w in re.findall(rf"\b[a-z]+{ending}\b", evidence) if stem(w) == stem(verb)
            ]
            if ending == "s" and not re.search("[sxzhoy]$|^have$", verb):
                forms.append(verb + "s")
            text = next(iter(forms), f"{found['do']} {verb}") if ending else verb
        yield Edit(*found.span(), text)


def opposites(sentence: str, evidence: str) -> list[Edit]:
    """A word turned into its opposite; first where the evidence has the opposite and not it."""
    known = set(re.findall(r"\w+", evidence.lower()))
    known |= set(map(stem, known))
    edits = [
        (stem(other) not in known, Edit(*token.span(), other))
        for token in TOKEN.finditer(sentence)
        for word, other in _OPPOSITES
        if token[0] == word and stem(word) not in known
    ]
    return [edit for _, edit in sorted(edits, key=lambda found: found[0])]


def filling(gapped: str, blank: str, filled: str) -> str | None:
    """What a model put in the gap, judged by the words on each side of it."""
    head, _, tail = gapped.partition(blank)
    left = r"\s*".join(map(re.escape, TOKEN.findall(head)[-1:])) or "^"
    right = r"\s*".join(map(re.escape, TOKEN.findall(tail)[:2])) or "$"
    found = re.findall(rf"(?i)(?=(?<!\w){left}\s*(\S.{{0,40}}?)\s*{right}(?!\w))", filled)
    return min(found, key=len, default=None)


def same_kind(old: str, new: str) -> bool:
    """A figure for a figure, a name for a name, a few plain words for plain words."""

    def kind(text: str) -> tuple[bool, bool]:
        return bool(re.search(r"\d", text)), text[0].isupper()

    return kind(old) == kind(new) and bool(terms(new)) and len(new.split()) <= len(old.split()) + 1


def _is_content(word: str) -> bool:
    return word[-1].isalnum() and word not in STOP_WORDS
