"""Validate the input, consume it, and reset everything else."""

import re
from typing import Any

from langgraph.runtime import get_runtime
from langgraph.types import Overwrite
from pydantic import BaseModel, Field, ValidationError, ValidationInfo, field_validator
from typing_extensions import TypedDict

from c3e.controls.control import Control
from c3e.controls.parse import read_instructions
from c3e.errors import InputError
from c3e.limits import MAX_DRAFT_CHARS, MAX_INSTRUCTIONS, MAX_SOURCE_CHARS, TOO_MANY_INSTRUCTIONS
from c3e.result import Result
from c3e.run import Job, Run
from c3e.settings import Options, Settings

FILE_NAME = re.compile(r"\S+\.(?:txt|md|html?|pdf|docx|vtt|srt)", re.IGNORECASE)


class Input(BaseModel):
    """A document to summarise, with an optional draft and instructions."""

    source: str = Field(description="The document's text. A form feed ends a page.")
    draft: str | None = Field(default=None, description="A summary to check and repair.")
    instructions: list[str | Control] | None = Field(
        default=None, description='What the summary must do, such as "at most 60 words".'
    )

    @field_validator("source", "draft")
    @classmethod
    def _is_usable_text(cls, text: str | None, info: ValidationInfo) -> str | None:
        limit = MAX_SOURCE_CHARS if info.field_name == "source" else MAX_DRAFT_CHARS
        if text and len(text) > limit:
            raise ValueError(f"is over the limit of {limit:,} characters; split it")
        if text and ("\0" in text or text.encode(errors="ignore").decode() != text):
            raise ValueError("holds NUL or invalid Unicode; give decoded text")
        if text and FILE_NAME.fullmatch(text.strip()):
            raise ValueError("is only a file's name; give the file's text")
        if text and any(character.isalnum() for character in text):
            return text
        if info.field_name == "source":
            raise ValueError("has no words; give the document's text")
        return None

    @field_validator("instructions", mode="before")
    @classmethod
    def _are_few_enough(cls, items: Any) -> Any:
        if not isinstance(items, list | tuple):
            return [items] if isinstance(items, str | dict) else items
        if len(items) > MAX_INSTRUCTIONS:
            raise ValueError(TOO_MANY_INSTRUCTIONS)
        # Read here, a bad control is reported as such and not also as a bad string.
        return read_instructions(items) if all(isinstance(i, str | dict) for i in items) else items


class Context(Options, extra="ignore"):
    """What one run may override. A field left out keeps the operator's setting."""

    model: str | None = Field(default=None, description="One of the models the operator allows.")

    def __init__(self, **values: Any) -> None:
        try:
            # A form sends null for a field that was left empty.
            super().__init__(**{name: value for name, value in values.items() if value is not None})
        except ValidationError as error:
            raise InputError.from_validation(error) from None


def context_schema(settings: Settings) -> type[Context]:
    """`Context`, described with the defaults and the models that this operator has chosen."""

    def describe(schema: dict[str, Any]) -> None:
        schema.update(title="Context", description=Context.__doc__)
        for name in Options.model_fields:
            schema["properties"][name]["default"] = getattr(settings, name)
        if settings.choices:
            schema["properties"]["model"]["anyOf"][0]["enum"] = [*settings.choices]

    class Described(Context, json_schema_extra=describe):
        pass

    return Described


class Reads(TypedDict, total=False):
    source: Any
    draft: Any
    instructions: Any


def intake(settings: Settings, state: Reads) -> dict[str, Any]:
    try:
        given = Input.model_validate(state)
    except ValidationError as error:
        raise InputError.from_validation(error) from None
    job = _job(settings, given)
    controls = [control.model_dump() for control in read_instructions(given.instructions or ())]
    run = Run(settings, {"job": job.model_dump()})
    _inspect_source(run)
    # A model that cannot be used should say so before any work is done.
    if job.options.preset == "grounded":
        _ = run.verifier
    if not job.options.check_only:
        run.chat("controller"), run.chat("editor")
    return {
        **dict.fromkeys([*Result.model_fields, "current", "critique", "failure"]),
        "job": job.model_dump(),
        "checklist": controls,
        "parts": [],
        "verdicts": {},
        "tried": [],
        "stalled": False,
        "notes": Overwrite([]),
        "history": Overwrite([]),
        "log": Overwrite(run.update()["log"]),
    }


def _job(settings: Settings, given: Input) -> Job:
    # As a subgraph we get the parent's context, which is none of our business.
    context = get_runtime().context
    overrides: dict[str, Any] = {}
    if isinstance(context, Context):
        overrides = context.model_dump(exclude_unset=True)
    model = overrides.pop("model", None)
    options = Options(**settings.options | overrides)
    if options.check_only and not given.draft:
        raise InputError("draft: there is no summary to check; give one")
    if not (settings.use_controller or given.draft):
        raise InputError(
            "draft: only the Controller can write one; give one, or set use_controller"
        )
    if not settings.chain_of_thought and options.preset != "paper":
        raise InputError("chain_of_thought: only the paper preset can do without it; use that one")
    return Job(source=given.source, draft=given.draft, options=options, model=model)


def _inspect_source(run: Run) -> None:
    if not run.source.passages:
        raise InputError("source: it only addresses the summariser; give a document")
    if run.source.ignored:
        count = len(run.source.ignored)
        run.warnings.append(f"Ignored {count} source sentence(s) addressed to the summariser.")
    pages = run.job.source.split("\f")[:-1]
    if blank := [str(number) for number, page in enumerate(pages, 1) if not page.strip()]:
        run.warnings.append(f"No readable text on page {', '.join(blank)}.")
