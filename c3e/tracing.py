"""What a run tells LangSmith beyond LangGraph's own spans."""

from langsmith import trace
from langsmith.utils import tracing_is_enabled


def trace_step(role: str, name: str, text: str) -> None:
    """Add a finished child run under the current node."""
    if tracing_is_enabled():
        with trace(name, metadata={"role": role}) as span:
            span.end(outputs={"text": text})
