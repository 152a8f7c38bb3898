"""Have a model type the instructions that code could not read."""

from collections.abc import Sequence

from c3e.controls.control import Control
from c3e.models.chat import Chat


def interpret(controls: Sequence[Control], chat: Chat) -> list[Control]:
    return list(controls)
