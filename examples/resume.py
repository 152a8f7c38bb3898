"""A run that survives its process. Kill this midway and start it again: it goes on from there.

Needs langgraph-checkpoint-sqlite. Keeps its state, with the text, in resume.sqlite.
"""

from pathlib import Path

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.sqlite import SqliteSaver

from c3e import build_graph

request = {"source": Path(__file__).with_name("article.txt").read_text()}
thread: RunnableConfig = {"configurable": {"thread_id": "sea-wall"}}

with SqliteSaver.from_conn_string("resume.sqlite") as checkpointer:
    graph = build_graph(checkpointer=checkpointer)
    unfinished = graph.get_state(thread).next
    # No input means "go on". With "sync", each step is on disk before the next one starts.
    result = graph.invoke(None if unfinished else request, thread, durability="sync")
    print(result["status"], f"({result['usage']['calls']} model calls)", result["summary"])
