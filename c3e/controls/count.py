"""The controls that code can count."""

from collections.abc import Sequence

from c3e.controls.control import Control
from c3e.result import ControlResult


def count(control: Control, summary: str) -> ControlResult | None:
    return None


def word_budget(controls: Sequence[Control]) -> int | None:
    return min((c.maximum for c in controls if c.unit == "words" and c.maximum), default=None)
