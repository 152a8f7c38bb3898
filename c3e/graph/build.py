"""The graph. In the paper's terms:

S[0]             = Controller(draft, C)
F[k], A[k], R[k] = Critic(S[k], source, C)
stop if F[k] and A[k] reach their thresholds    (`stop_reason`, in nodes/finish.py)
S[k+1]           = Editor(S[k], R[k], C)
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from langgraph.graph import END, START, StateGraph
from langgraph.types import Checkpointer

from c3e.graph.routing import after_controller, after_critic
from c3e.graph.runtime import Graph, Node, hiding_text
from c3e.graph.state import State
from c3e.nodes import controller, critic, editor, finish, intake
from c3e.result import Result
from c3e.settings import Settings

__all__ = ["Graph", "build_graph"]


def build_graph(
    settings: Settings | None = None, *, checkpointer: Checkpointer = None, **overrides: Any
) -> Graph:
    """Compile the graph with its settings bound. Keywords are fields of `Settings`."""
    settings = Settings(**{**dict(settings or {}), **overrides})
    context = intake.context_schema(settings)
    graph = StateGraph(State, context, input_schema=intake.Input, output_schema=Result)

    def add(node: Callable[..., dict[str, Any]], reads: type[Any]) -> None:
        action = Node(partial(node, settings), checkpointer)
        graph.add_node(node.__name__, action, input_schema=reads)

    add(intake.intake, intake.Reads)
    add(controller.controller, controller.Reads)
    add(controller.draft_parts, controller.ReadsLane)
    add(controller.join_parts, controller.ReadsNotes)
    add(critic.critic, critic.Reads)
    add(editor.editor, editor.Reads)
    add(finish.finish, finish.Reads)

    graph.add_edge(START, "intake")
    graph.add_edge("intake", "controller")
    graph.add_conditional_edges("controller", after_controller, ["critic", "draft_parts"])
    graph.add_edge("draft_parts", "join_parts")
    graph.add_edge("join_parts", "critic")
    graph.add_conditional_edges("critic", after_critic)
    graph.add_edge("editor", "critic")
    graph.add_edge("finish", END)
    compiled = graph.compile(checkpointer=checkpointer, name="c3e")
    return hiding_text(compiled) if settings.hide_text else compiled
