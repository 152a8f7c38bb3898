"""Set chosen sentences out as text."""

import re
from collections.abc import Sequence

from c3e.editing.fitting.goal import Goal
from c3e.editing.fitting.pool import Option, ended
from c3e.editing.fitting.reference import leans_back
from c3e.editing.splice import counted_from_one, renumbered
from c3e.facts.claims import find_claims
from c3e.text.sentences import LIST_MARKER
from c3e.text.words import one_line


def as_drafted(choice: Sequence[Option], draft: str) -> str:
    """In the draft's own paragraphs, lists and headings."""
    claims = find_claims(draft)
    ends = [0, *(claim.end for claim in claims)]
    gaps = [draft[end : claim.start] for end, claim in zip(ends, claims, strict=False)]
    text, passed, previous = "", 0, None
    for option in choice:
        origin, index = option.place
        gap = ""
        if origin == "draft":
            # A heading or a line break outlives the dropped sentence that it stood before.
            gap = max(reversed(gaps[passed : index + 1]), key=_strength, default="")
            passed = index + 1
        if not text:
            gap, passed = gap or gaps[0], max(passed, 1)
        elif origin == "source" and (marker := LIST_MARKER.match(text.rpartition("\n")[2])):
            gap = f"\n{marker[0]}"
        elif not _strength(gap) and (origin == "source" or previous != (origin, index - 1)):
            text, gap = _run_on(text), ""
        text += gap + option.text
        previous = option.place
    if previous == ("draft", len(claims) - 1):
        text += draft[ends[-1] :]
    return renumbered(text, like=draft).strip()


def as_asked(sentences: Sequence[str], goal: Goal) -> str:
    """As a bare list or bare paragraphs, as many as the goal wants."""
    blocks = [one_line(sentence) for sentence in sentences]
    wanted = goal.blocks[1] if goal.marker else max(1, goal.blocks[0])
    while len(blocks) > wanted:
        second = min(
            range(1, len(blocks)),
            key=lambda n: (not leans_back(blocks[n]), len(blocks[n - 1]) + len(blocks[n])),
        )
        blocks[second - 1 : second + 1] = [_run_on(blocks[second - 1]) + blocks[second]]
    if goal.marker:
        return counted_from_one("\n".join(goal.marker + block for block in blocks))
    return "\n\n".join(map(ended, blocks))


def _run_on(text: str) -> str:
    """`text`, ready for another sentence to follow on the same line."""
    return ended(text) + ("" if text[-1] in "。\uff01\uff1f" else " ")


def _strength(gap: str) -> int:
    return 100 * bool(re.search(r"[^\W\d_]", gap)) + 10 * gap.count("\n") + bool(gap.strip())
