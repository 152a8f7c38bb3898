"""What the tests of composing, tracing and serving share."""

import operator
from typing import Annotated

from langgraph.graph import START, StateGraph
from typing_extensions import TypedDict

# The rare word shows where the document's text has gone.
SOURCE = "The depot holds 67 million zirconium bolts. It opened in 2019."
GOOD = {"source": SOURCE, "draft": "Zirconium bolts: the depot holds 67 million."}


class Parent(TypedDict, total=False):
    source: str
    draft: str
    status: str
    usage: dict
    history: Annotated[list, operator.add]


def parent_of(graph, **options):
    return StateGraph(Parent).add_node("child", graph).add_edge(START, "child").compile(**options)


def scoring(score):
    """A script for the paper preset's Critic."""

    def reply(call):
        kinds = {"array": [], "integer": score}
        fields = call.schema["properties"].items()
        return {name: kinds.get(spec.get("type"), name) for name, spec in fields}

    return reply
