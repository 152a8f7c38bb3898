"""The graph as a tool for an agent."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool, ToolException
from pydantic import BaseModel, Field

from c3e.errors import C3EError, InputError
from c3e.graph.build import build_graph
from c3e.result import Result
from c3e.settings import Settings

_DESCRIPTION = (
    "Summarise a document, or check and repair a draft summary of it. Every sentence is checked "
    "against the document, and every instruction is checked. Returns the summary, its status "
    "(passed, failed or unverified) and each failure. Unless it passed, tell the user the failures."
)
_IDS_SHOWN = 20

Answer = tuple[str, dict[str, Any]]


class _Task(BaseModel, extra="forbid"):
    draft: str | None = Field(default=None, description="A summary to check and repair, if any.")
    instructions: list[str] | None = Field(
        default=None, description='What the summary must do, such as "at most 60 words".'
    )


class _ByText(_Task):
    source: str = Field(description="The document's whole text; not a file name or a URL.")


class _ById(_Task):
    document_id: str = Field(description="The id of the document to summarise.")


def summarize_tool(
    documents: Mapping[str, str] | None = None,
    *,
    settings: Settings | None = None,
    **overrides: Any,
) -> BaseTool:
    """A tool named `summarize`, whose artifact is the whole result. Keywords are `Settings`.

    With `documents` (id to text, looked up at each call) the agent gives an id, not the text.
    """
    graph = build_graph(settings, **overrides)

    def summarize(**task: Any) -> Answer:
        with _told_to_the_agent():
            return _answer(graph.invoke(_request(task, documents)))

    async def asummarize(**task: Any) -> Answer:
        with _told_to_the_agent():
            return _answer(await graph.ainvoke(_request(task, documents)))

    return StructuredTool.from_function(
        summarize,
        asummarize,
        description=_DESCRIPTION,
        args_schema=_ByText if documents is None else _ById,
        response_format="content_and_artifact",
        handle_tool_error=True,
        handle_validation_error=_name_bad_fields,
    )


def _request(task: dict[str, Any], documents: Mapping[str, str] | None) -> dict[str, Any]:
    if documents is None:
        return task
    try:
        return {**task, "source": documents[task["document_id"]]}
    except KeyError:
        known = json.dumps(list(islice(documents, _IDS_SHOWN)), ensure_ascii=False)
        raise InputError(f"document_id: no such document; the ids include {known}") from None


def _answer(output: dict[str, Any]) -> Answer:
    result = Result.model_validate(output)
    failures = [
        f'{claim.verdict}: "{claim.text}" {claim.reason}'
        for claim in result.claims
        if claim.verdict != "supported"
    ]
    failures += [
        f"{'not checked' if control.met is None else 'not met'}: "
        f'"{control.instruction}" {control.detail}'
        for control in result.controls
        if not control.met
    ]
    # A run that a model cut short still has a checked summary, so its error is one more failure.
    failures += filter(None, [result.error])
    told = {"summary": result.summary, "status": result.status, "failures": failures}
    return json.dumps({**told, "warnings": result.warnings}, ensure_ascii=False), output


@contextmanager
def _told_to_the_agent() -> Iterator[None]:
    """Any other exception would end the agent's run."""
    try:
        yield
    except C3EError as error:
        raise ToolException(str(error)) from error


def _name_bad_fields(error: Any) -> str:
    return str(InputError.from_validation(error))
