"""Where a run goes next."""

from typing import Literal

from langgraph.types import Send

from c3e.graph.state import State
from c3e.nodes.finish import stop_reason


def after_controller(state: State) -> Literal["critic"] | list[Send]:
    """A source too long for one prompt is drafted in parts, a few lanes at a time."""
    shared = {"job": state["job"], "checklist": state["checklist"]}
    return [Send("draft_parts", {**shared, "lane": lane}) for lane in state["parts"]] or "critic"


def after_critic(state: State) -> Literal["editor", "finish"]:
    """Equation 3 of the paper, with the cap on rounds and a stop when nothing changes."""
    return "finish" if stop_reason(state) else "editor"
