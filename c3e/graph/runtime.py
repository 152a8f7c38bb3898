"""How the graph runs inside someone else's program: its threads, and its text in their traces."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, TypeVar

from langchain_core.runnables import Runnable, RunnableConfig
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Checkpointer

from c3e.journal import Journal, current_journal
from c3e.tracing import hide_text

T = TypeVar("T")
Graph = CompiledStateGraph[Any, Any, Any, Any]
Update = dict[str, Any]

# Nodes mostly wait for a model. The event loop's default pool has only a few threads, which the
# program around us needs. These start on demand.
_threads = ThreadPoolExecutor(256, "c3e")


async def in_thread(work: Callable[..., T], *args: Any) -> T:
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_threads, copy_context().run, work, *args)


class Node(Runnable[Any, Update]):
    """One plain function, for both `invoke` and `ainvoke`, that adds no span of its own."""

    def __init__(self, work: Callable[[Any], Update], checkpointer: Checkpointer) -> None:
        self._work = work
        # A subgraph that has opted out still finds its parent's checkpointer in the config.
        self._saves = checkpointer is not False

    def invoke(self, input: Any, config: RunnableConfig | None = None, **_: Any) -> Update:
        return copy_context().run(self._run, input, Journal(config if self._saves else None, None))

    async def ainvoke(self, input: Any, config: RunnableConfig | None = None, **_: Any) -> Update:
        journal = Journal(config if self._saves else None, asyncio.get_running_loop())
        try:
            return await in_thread(self._run, input, journal)
        finally:
            # A thread cannot be stopped, but it can be refused its next model call.
            journal.cancelled = True

    def _run(self, state: Any, journal: Journal) -> Update:
        current_journal.set(journal)
        return self._work(state)


def hiding_text(graph: Graph) -> Graph:
    # Done now as well as at each run, to come before the first span of a parent graph.
    hide_text()
    graph.__class__ = _TextHidingGraph
    return graph


class _TextHidingGraph(Graph):
    """Every way to run a graph ends in one of these methods, before its first span is sent."""

    def stream(self, input: Any, config: RunnableConfig | None = None, **options: Any) -> Any:
        hide_text(self.config, config)
        return super().stream(input, config, **options)

    def astream(self, input: Any, config: RunnableConfig | None = None, **options: Any) -> Any:
        hide_text(self.config, config)
        return super().astream(input, config, **options)
