"""Read instructions in code."""

from collections.abc import Sequence
from typing import Any

from c3e.controls.control import Control


def read_instructions(items: Sequence[str | dict[str, Any] | Control]) -> list[Control]:
    return [
        Control(kind="other", instruction=i) if isinstance(i, str) else Control.model_validate(i)
        for i in items
    ]
