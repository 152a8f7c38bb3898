"""Pairs of instructions that no summary can meet together."""

from collections.abc import Sequence
from itertools import permutations

from c3e.controls.control import Control
from c3e.controls.count import person_of, wants_list
from c3e.controls.mentions import mentions
from c3e.errors import InputError

# Each unit holds at least one of the unit before.
_SIZES = ("characters", "words", "sentences", "bullets", "paragraphs")
_OPPOSITE_TONES = (
    {"formal", "informal"},
    {"formal", "casual"},
    {"positive", "negative"},
    {"optimistic", "pessimistic"},
)


def refuse_conflicts(controls: Sequence[Control]) -> None:
    for first, second in [*permutations(controls, 2), *((c, c) for c in controls)]:
        if _conflict(first, second):
            named = " and ".join(dict.fromkeys(f'"{c.instruction}"' for c in (first, second)))
            raise InputError(f"contradictory instructions: {named}; change or remove one")


def _conflict(first: Control, second: Control) -> bool:
    if first.kind == "format" and first.value in ("paragraph", "prose") and wants_list(second):
        return True
    if first.kind == "format" and first.value == "paragraph" and second.unit == "paragraphs":
        return not second.allows(1)
    if first.kind != second.kind:
        return False
    if first.unit and second.unit:
        return _too_many(first, second)
    if first.kind == "keywords":
        pairs = ((wanted, banned) for wanted in first.include for banned in second.exclude)
        return any(mentions(wanted, banned, second.loose) for wanted, banned in pairs)
    values = {first.value.lower(), second.value.lower()}
    if first.kind == "language":
        return len(values - {""}) > 1
    if first.kind == "perspective":
        return len({person_of(first), person_of(second)} - {None}) > 1
    return first.kind == "tone" and values in _OPPOSITE_TONES


def _too_many(floor: Control, ceiling: Control) -> bool:
    if ceiling.maximum is None or ceiling.per not in (None, floor.per):
        return False
    comparable = floor.unit == ceiling.unit or (
        _SIZES.index(str(floor.unit)) > _SIZES.index(str(ceiling.unit))
        and ceiling.unit != "bullets"
    )
    return comparable and (floor.minimum or 0) > ceiling.maximum
