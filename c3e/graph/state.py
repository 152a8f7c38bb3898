"""The graph's channels. All hold plain JSON; each node reads only the ones in its own schema."""

import operator
from typing import Annotated, Any

from langgraph.channels import EphemeralValue
from typing_extensions import TypedDict


class State(TypedDict, total=False):
    # The input lasts one step, so a later run on the thread cannot inherit it, even after a crash.
    source: Annotated[Any, EphemeralValue]
    draft: Annotated[Any, EphemeralValue]
    instructions: Annotated[Any, EphemeralValue]

    job: dict[str, Any]
    checklist: list[dict[str, Any]]
    parts: list[list[list[int]]]
    notes: Annotated[list[dict[str, Any]], operator.add]
    current: str | None
    critique: dict[str, Any] | None
    verdicts: dict[str, Any]
    tried: list[str]
    stalled: bool
    failure: dict[str, str] | None
    history: Annotated[list[dict[str, Any]], operator.add]
    log: Annotated[list[dict[str, Any]], operator.add]
