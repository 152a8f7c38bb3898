"""The counted controls as arithmetic on sentences."""

import sys
from collections.abc import Sequence

from c3e.controls.control import Control
from c3e.controls.count import count, measure, person_of, wants_list, word_budget
from c3e.controls.mentions import breaks_ban, mentions
from c3e.text.sentences import LIST_MARKER, split_blocks

UNLIMITED = sys.maxsize
# A summary cut to less than this share of the room it had is filled again from the source.
_FULL_ENOUGH = 0.75
_SENTENCES_PER_BULLET = 2


class Goal:
    """What a choice of sentences must add up to, and how it is to be laid out."""

    def __init__(self, controls: Sequence[Control], draft: str) -> None:
        self.controls = controls
        self.keywords = [(phrase, c.loose) for c in controls for phrase in c.include]
        self.marker = _marker(controls, draft)
        self.words = self._range("words")
        self.characters = self._range("characters")
        self.blocks = self._range("bullets" if self.marker else "paragraphs")
        low, high = self._range("sentences")
        self.one_per_bullet = any(control.per == "bullet" for control in controls)
        if self.marker:
            high = min(high, self.blocks[1] * (1 if self.one_per_bullet else _SENTENCES_PER_BULLET))
        self.sentences = max(low, self.blocks[0], 1), high
        room = min(word_budget(controls) or UNLIMITED, measure("words", draft))
        self.fill = room * _FULL_ENOUGH

    def admits(self, sentence: str) -> bool:
        """Whether a summary that holds this sentence can still meet every control."""
        if measure("words", sentence) > self.words[1] or len(sentence) > self.characters[1]:
            return False
        for control in self.controls:
            if any(breaks_ban(sentence, phrase, control.loose) for phrase in control.exclude):
                return False
            if control.per and not control.allows(measure(str(control.unit), sentence)):
                return False
            if control.kind == "language" or person_of(control) == "third":
                result = count(control, sentence)
                if result and not result.met:
                    return False
        return True

    def longest_sentence(self) -> int | None:
        """About how many words one sentence may have."""
        limits = [
            budget // (1 if control.per else self.sentences[0])
            for control in self.controls
            if control.unit in ("words", "characters")
            and (budget := word_budget([control.model_copy(update={"per": None})]))
        ]
        return min(limits, default=None)

    def _range(self, unit: str) -> tuple[int, int]:
        own = [c for c in self.controls if c.unit == unit and not c.per]
        return (
            max((c.minimum or 0 for c in own), default=0),
            min((c.maximum or UNLIMITED for c in own), default=UNLIMITED),
        )


def misses(controls: Sequence[Control], summary: str) -> int:
    """How many counted demands are unmet. Each keyword is a demand of its own."""
    total = 0
    for control in controls:
        if control.kind == "keywords":
            total += sum(not mentions(summary, p, control.loose) for p in control.include)
            total += sum(breaks_ban(summary, p, control.loose) for p in control.exclude)
        elif result := count(control, summary):
            total += not result.met
    return total


def _marker(controls: Sequence[Control], draft: str) -> str:
    """What opens each item if the summary is to be a list: the draft's own mark, where it can."""
    formats = {control.value for control in controls if control.kind == "format"}
    found = [LIST_MARKER.match(block.text) for block in split_blocks(draft)]
    own = next((marker[0] for marker in found if marker), "")
    if "numbered" in formats:
        return "1. "
    if any(map(wants_list, controls)):
        return own if own and not own[0].isdigit() else "- "
    if formats & {"paragraph", "prose"} or any(c.unit == "paragraphs" for c in controls):
        return ""
    return own if sum(map(bool, found)) * 2 >= len(found) else ""
