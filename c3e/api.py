"""The Python functions. Each is one run of the graph."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from c3e.controls.control import Control
from c3e.documents import load_document
from c3e.errors import AccessError, InputError, ModelError
from c3e.graph.build import Graph, build_graph
from c3e.graph.runtime import in_thread
from c3e.nodes.intake import FILE_NAME
from c3e.result import Result
from c3e.settings import Settings

Text = str | Path
Instruction = str | Control | dict[str, Any]
Instructions = Instruction | Sequence[Instruction]
OnProgress = Callable[[dict[str, Any]], None]


def summarize(
    source: Text,
    draft: Text | None = None,
    instructions: Instructions = (),
    *,
    settings: Settings | None = None,
    on_progress: OnProgress | None = None,
    **overrides: Any,
) -> Result:
    """Write a summary of `source`, or repair `draft`. Keywords are fields of `Settings`.

    Raises `InputError` for bad input or settings, and `ModelError` when a model fails.
    """
    graph = build_graph(settings, **overrides)
    return run_graph(graph, _request(source, draft, instructions), on_progress)


def check(source: Text, summary: Text, instructions: Instructions = (), **options: Any) -> Result:
    """Judge `summary` and change nothing. Takes the keywords of `summarize`."""
    return summarize(source, summary, instructions, **{**options, "check_only": True})


async def asummarize(
    source: Text,
    draft: Text | None = None,
    instructions: Instructions = (),
    *,
    settings: Settings | None = None,
    on_progress: OnProgress | None = None,
    **overrides: Any,
) -> Result:
    """`summarize`, without blocking the event loop. Once cancelled, it starts no model call."""
    graph = await in_thread(lambda: build_graph(settings, **overrides))
    request = await in_thread(_request, source, draft, instructions)
    listener = _Listener(on_progress)
    async for part in graph.astream(request, stream_mode=["custom", "values"]):
        listener.hear(part)
    return to_result(listener.state)


async def acheck(
    source: Text, summary: Text, instructions: Instructions = (), **options: Any
) -> Result:
    """`check`, without blocking the event loop."""
    return await asummarize(source, summary, instructions, **{**options, "check_only": True})


def run_graph(
    graph: Graph, request: dict[str, Any], on_progress: OnProgress | None = None
) -> Result:
    """Run a built graph once. Many runs can share one graph, from any thread."""
    if on_progress is None:  # streaming costs a thread for each node
        return to_result(graph.invoke(request))
    listener = _Listener(on_progress)
    for part in graph.stream(request, stream_mode=["custom", "values"]):
        listener.hear(part)
    return to_result(listener.state)


def to_result(output: dict[str, Any]) -> Result:
    """The graph's output as a `Result`; raises the model's error if it holds one."""
    result = Result.model_validate(output)
    if result.error:
        error = (AccessError if result.stop_reason == "access_denied" else ModelError)(result.error)
        error.result = result
        raise error
    return result


@dataclass
class _Listener:
    on_progress: OnProgress | None
    state: Any = None

    def hear(self, part: Any) -> None:
        mode, event = part
        if mode == "values":
            self.state = event
        elif self.on_progress:
            self.on_progress(event)


def _request(source: Text, draft: Text | None, instructions: Instructions) -> dict[str, Any]:
    items = [instructions] if isinstance(instructions, str | Control | dict) else instructions or ()
    return {
        "source": _read("source", source),
        "draft": _read("draft", draft),
        "instructions": [i.model_dump() if isinstance(i, Control) else i for i in items],
    }


def _read(field: str, value: Text | None) -> str | None:
    if isinstance(value, Path):
        return load_document(value)
    # Unlike Path.is_file, os.path.isfile does not raise on text too long to be a name.
    if isinstance(value, str) and (FILE_NAME.fullmatch(value.strip()) or os.path.isfile(value)):  # noqa: PTH113
        raise InputError(f"{field} is only a file's name; pass Path({value!r}) to read the file")
    return value
