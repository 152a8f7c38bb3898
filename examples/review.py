"""Ask a person to mend a summary that did not pass, and check their edit in turn."""

from pathlib import Path
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, interrupt
from typing_extensions import TypedDict

from c3e import build_graph


class State(TypedDict, total=False):
    source: str
    draft: str
    instructions: list[str]
    summary: str
    status: str
    claims: list[dict[str, Any]]
    controls: list[dict[str, Any]]


def review(state: State) -> Command[str]:
    problems = [
        f"{c['text']} {c['reason']}" for c in state["claims"] if c["verdict"] != "supported"
    ]
    problems += [f"{c['instruction']}: {c['detail']}" for c in state["controls"] if not c["met"]]
    edit = interrupt({"summary": state["summary"], "problems": problems})
    return Command(update={"draft": edit}, goto="check") if edit.strip() else Command(goto=END)


def unless_passed(state: State) -> str:
    return END if state["status"] == "passed" else "review"


builder = StateGraph(State)
# With no editing rounds, the wrong figure in draft.txt is left for the person to mend.
builder.add_node("summarize", build_graph(max_rounds=0))
builder.add_node("review", review, destinations=("check", END))
builder.add_node("check", build_graph(check_only=True))
builder.add_edge(START, "summarize")
builder.add_conditional_edges("summarize", unless_passed, ["review", END])
builder.add_conditional_edges("check", unless_passed, ["review", END])
graph = builder.compile(checkpointer=InMemorySaver())

if __name__ == "__main__":
    source = Path(__file__).with_name("article.txt").read_text()
    draft = Path(__file__).with_name("draft.txt").read_text().strip()
    thread: RunnableConfig = {"configurable": {"thread_id": "1"}}
    state = graph.invoke({"source": source, "draft": draft}, thread)
    while "__interrupt__" in state:
        asked = state["__interrupt__"][0].value
        print(asked["summary"], *asked["problems"], sep="\n- ")
        edit = input("Type the mended summary, or nothing to give up:\n")
        state = graph.invoke(Command(resume=edit), thread)
    print(state["status"], state["summary"])
