"""A node's model replies, saved as they arrive, so that a resumed run repeats none of them.

They are stored as LangGraph stores a `@task`'s result: as pending writes on the checkpoint that
the node started from. A real task would add a span and a stream update for each call, and would
wait for a second thread while holding the node's.
"""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextvars import ContextVar
from functools import cached_property
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableConfig
from langgraph.constants import CONFIG_KEY_CHECKPOINTER
from langgraph.runtime import get_runtime

_CHANNEL = "c3e_reply"
_KEPT = {"content", "additional_kwargs", "response_metadata", "usage_metadata"}


class Journal:
    """Made for one node. `loop` is the graph's event loop, if it runs on one."""

    def __init__(self, config: RunnableConfig | None, loop: asyncio.AbstractEventLoop | None):
        self.cancelled = False
        self._configurable = (config or {}).get("configurable", {})
        self._saver = self._configurable.get(CONFIG_KEY_CHECKPOINTER)
        self._loop = loop
        self._asked: Counter[str] = Counter()

    def reply(self, request: str, send: Callable[[], AIMessage]) -> AIMessage:
        if self.cancelled:
            raise asyncio.CancelledError
        info = get_runtime().execution_info
        if not (self._saver and info):
            return send()
        self._asked[request] += 1
        key = str(uuid5(NAMESPACE_OID, f"{info.task_id} {request} {self._asked[request]}"))
        if key in self._saved:
            return AIMessage(**self._saved[key])
        reply = send()
        if not self.cancelled:  # else the event loop may be gone
            record = reply.model_dump(mode="json", include=_KEPT, fallback=str)
            self._call("put_writes", [(_CHANNEL, record)], key)
        return reply

    @cached_property
    def _saved(self) -> dict[str, Any]:
        checkpoint = self._call("get_tuple")
        writes = (checkpoint and checkpoint.pending_writes) or ()
        return {key: record for key, channel, record in writes if channel == _CHANNEL}

    def _call(self, method: str, *args: Any) -> Any:
        info = get_runtime().execution_info
        assert info
        # A node's namespace is its graph's, and one more part.
        namespace = info.checkpoint_ns.rpartition("|")[0]
        place = {"checkpoint_ns": namespace, "checkpoint_id": info.checkpoint_id}
        config = {"configurable": {**self._configurable, **place}}
        if self._loop is None:
            return getattr(self._saver, method)(config, *args)
        call = getattr(self._saver, f"a{method}")(config, *args)
        return asyncio.run_coroutine_threadsafe(call, self._loop).result()


current_journal: ContextVar[Journal | None] = ContextVar("c3e_journal", default=None)


def journalled(request: str, send: Callable[[], AIMessage]) -> AIMessage:
    """The reply saved for `request` by an earlier attempt at this node, else that of `send`."""
    journal = current_journal.get()
    return journal.reply(request, send) if journal else send()
