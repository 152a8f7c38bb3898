"""Decide which controls a summary meets."""

from collections.abc import Sequence

from c3e.controls.control import Control
from c3e.controls.count import count
from c3e.facts.source import Source
from c3e.models.chat import Chat
from c3e.result import ControlResult


def judge_controls(
    controls: Sequence[Control], summary: str, source: Source, chat: Chat
) -> list[ControlResult]:
    return [
        count(c, summary)
        or ControlResult(instruction=c.instruction, kind=c.kind, met=None, detail="Not checked.")
        for c in controls
    ]


def adherence(results: Sequence[ControlResult]) -> int | None:
    checked = [result.met for result in results if result.met is not None]
    return None if not checked else 5 if all(checked) else 3
