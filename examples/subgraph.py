"""C3E as a node of a parent graph that has its own state and its own context."""

from dataclasses import dataclass
from pathlib import Path

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime
from typing_extensions import TypedDict

from c3e import build_graph, load_document


@dataclass
class Audience:
    words: int


class State(TypedDict, total=False):
    path: str
    # C3E reads these...
    source: str
    instructions: list[str]
    # ...and writes whichever fields of its result the parent declares.
    summary: str
    status: str


def fetch(state: State, runtime: Runtime[Audience]) -> State:
    limit = f"at most {runtime.context.words} words"
    return {"source": load_document(Path(state["path"])), "instructions": [limit]}


builder = StateGraph(State, Audience)
builder.add_sequence([("fetch", fetch), ("summarize", build_graph())])
builder.add_edge(START, "fetch")
graph = builder.compile()

if __name__ == "__main__":
    article = Path(__file__).with_name("article.txt")
    state = graph.invoke({"path": str(article)}, context=Audience(words=60))
    print(state["status"], state["summary"])
