"""What a run tells LangSmith beyond LangGraph's own spans, and how text is kept from it."""

import logging
import re
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from typing import Any
from uuid import UUID

from langchain_core.runnables import RunnableConfig, ensure_config
from langchain_core.runnables.config import get_callback_manager_for_config
from langchain_core.tracers import LangChainTracer
from langsmith import Client, RunTree, get_current_run_tree, trace
from langsmith.utils import LangSmithNotFoundError, tracing_is_enabled
from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_fixed

_FLUSH_SECONDS = 5
_log = logging.getLogger("c3e")
# Python waits for this thread at exit, so a command's feedback is sent before it ends.
_feedback = ThreadPoolExecutor(1, "c3e-feedback")


def trace_step(role: str, name: str, text: str) -> None:
    """Add a finished child run under the current node."""
    if tracing_is_enabled():
        with _harmless("a step"), trace(name, metadata={"role": role}) as span:
            span.end(outputs={"text": text})


def trace_round(number: int) -> None:
    """Name the current node's span after its round, which indexes the result's `rounds`."""
    if span := get_current_run_tree():
        span.name = f"{span.name}, round {number}"
        span.metadata["round"] = number


def trace_scores(scores: Mapping[str, int | None]) -> None:
    """Attach scores to the graph's run as feedback. The run does not wait for that."""
    span = get_current_run_tree()
    # Tracing may also be "local", or go only to OpenTelemetry: then LangSmith must hear nothing.
    with _harmless("feedback"):
        if span and tracing_is_enabled() is True and span.client.tracing_mode != "otel":
            _feedback.submit(_send_scores, span, scores)


def hide_text(*configs: RunnableConfig | None) -> None:
    """Make each client that a run under `configs` reports to drop all text, from now on.

    The client changes, not the run, because a parent graph's spans hold the document too.
    """
    managers = (get_callback_manager_for_config(ensure_config(c)) for c in (None, *configs))
    handlers = [handler for manager in managers for handler in manager.handlers]
    for client in {h.client for h in handlers if isinstance(h, LangChainTracer)}:
        if not isinstance(client, _HidingClient):
            client.__class__ = type("Client", (_HidingClient, type(client)), {"__slots__": ()})


class _HidingClient(Client):
    """LangSmith's own hide_inputs and hide_outputs let errors and a model's repr through."""

    __slots__ = ()

    def create_run(self, *args: Any, **run: Any) -> None:
        super().create_run(*args, **_without_text(run))

    def update_run(self, *args: Any, **run: Any) -> None:
        super().update_run(*args, **_without_text(run))


def _without_text(run: dict[str, Any]) -> dict[str, Any]:
    for field in ("inputs", "outputs", "serialized", "attachments"):
        if run.get(field):
            run[field] = {}
    if run.get("error"):
        kind = re.match(r"\w+(?=\()", run["error"])
        run["error"] = f"{kind[0] if kind else 'Error'} (message hidden)"
    return run


def _send_scores(span: RunTree, scores: Mapping[str, int | None]) -> None:
    with _harmless("feedback"):
        project = _project_id(span.client, span.session_name)
        for key, score in scores.items():
            if score is not None:
                # With no trace_id the request is made now, and not by a thread that may have ended.
                span.client.create_feedback(
                    span.parent_run_id, key, score=score, session_id=project, stop_after_attempt=4
                )


@lru_cache(maxsize=32)
@retry(
    retry=retry_if_exception_type(LangSmithNotFoundError),
    stop=stop_after_attempt(4),
    wait=wait_fixed(1),
    reraise=True,
)
def _project_id(client: Client, name: str) -> UUID:
    """Feedback must name its project, which exists only once a first run has arrived."""
    client.flush(_FLUSH_SECONDS)
    project: UUID = client.read_project(project_name=name).id
    return project


@contextmanager
def _harmless(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # a tracing failure must never fail a run
        _log.warning("Could not send %s to LangSmith (%s).", what, type(error).__name__)
