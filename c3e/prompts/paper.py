"""The paper's four prompts: ControllerCoT, CriticCoT, EditorCoT and IntegratedCoT."""

from functools import cache
from typing import Any, Literal

from pydantic import Field, create_model
from pydantic.json_schema import SkipJsonSchema

from c3e.models.request import Reply, Request, estimate_tokens
from c3e.prompts.calibration import EXAMPLES
from c3e.prompts.compose import Prose, R, Thought, ask_for_json, numbered, with_at_most
from c3e.result import ErrorType
from c3e.settings import Settings

MOST_ERRORS = 3
Score = Literal[1, 2, 3, 4, 5]
# The fields that are only reasoning. Each has a line to itself in its prompt.
_STEPS = (
    "analyse_instructions",
    "plan_changes",
    "trace_claims",
    "locate_errors",
    "choose_strategy",
    "verify_instructions",
)

SOURCE = """<source>
{source}
</source>
"""
SUMMARY = """<summary>
{summary}
</summary>
"""
INSTRUCTIONS = """<instructions>
{instructions}
</instructions>
"""
FINDINGS = """<findings>
{findings}
</findings>
"""

CONTROLLER_COT = """{task} Use only the source's facts, and its language unless told otherwise.
Reply in JSON, step by step:
"analyse_instructions": what the instructions require, in one sentence
"plan_changes": what to write, keep or change, in one sentence
"summary": the summary"""

# These come first: shown them last, a small model takes them for the text to be judged.
SCALE = """Factuality runs from 1 (mostly false) to 5 (every claim is supported). Scored examples, \
about other documents:
{examples}

Now the real document.
"""

CRITIC_COT = """Check the summary against the source.
Reply in JSON, step by step:
"trace_claims": what the source says about the summary's claims, in one sentence
"errors": the worst three at most, or none, each {{"span": the summary's wrong words, \
"error_type": "predicate", "entity", "circumstance", "coreference", "link", "out_of_article" or \
"grammar", "explanation": one sentence}}
"factuality": 1 to 5
"suggestions": how to mend the summary, in one sentence"""

CRITIC_COT_INSTRUCTIONS = """
"checks": for each instruction, {{"instruction": its number, "reason": one sentence, "met": true \
or false}}
"adherence": 1 (instructions ignored) to 5 (all met)"""

EDITOR_COT = """Correct the summary's errors, which the findings name, from the source.
Reply in JSON, step by step:
"locate_errors": the faulty spans and their types, in one sentence
"choose_strategy": what to delete, replace or rephrase, in one sentence
"summary": the whole corrected summary"""

INTEGRATED_COT = """Rewrite the summary so that it is true to the source and follows the \
instructions. The findings say what is wrong.
Reply in JSON, step by step:
"locate_errors": the faulty spans and unmet instructions, in one sentence
"choose_strategy": what to delete, replace or rephrase, in one sentence
"verify_instructions": why the new text will meet the instructions, in one sentence
"summary": the whole rewritten summary"""


class Controlled(Reply):
    analyse_instructions: Thought
    plan_changes: Thought
    summary: Prose


class FaultySpan(Reply):
    span: str
    error_type: ErrorType
    explanation: Thought


class FactCritique(Reply):
    trace_claims: Thought
    errors: list[FaultySpan] = Field(json_schema_extra={"maxItems": MOST_ERRORS})
    factuality: Score
    suggestions: Thought


class InstructionCheck(Reply):
    instruction: int
    reason: Thought
    met: bool


class FullCritique(FactCritique):
    checks: list[InstructionCheck]
    adherence: Score


class Edited(Reply):
    locate_errors: Thought
    choose_strategy: Thought
    summary: Prose


class Integrated(Reply):
    locate_errors: Thought
    choose_strategy: Thought
    verify_instructions: Thought
    summary: Prose


def controller(
    settings: Settings, source: str, draft: str | None, instructions: list[str]
) -> Request[Controlled]:
    return _ask(
        settings,
        "ControllerCoT",
        SOURCE + (SUMMARY if draft else "") + INSTRUCTIONS + CONTROLLER_COT,
        Controlled,
        600 + estimate_tokens(draft or ""),
        source=source,
        summary=draft or "",
        instructions=numbered(instructions or ["Write three or four sentences."]),
        task="Adapt the summary to the instructions." if draft else "Summarise the source.",
    )


def critic(
    settings: Settings, source: str, summary: str, instructions: list[str]
) -> Request[FactCritique]:
    task = INSTRUCTIONS + CRITIC_COT + CRITIC_COT_INSTRUCTIONS if instructions else CRITIC_COT
    request = _ask(
        settings,
        "CriticCoT",
        SCALE + SOURCE + SUMMARY + task,
        FullCritique if instructions else FactCritique,
        450 + 2 * estimate_tokens(summary) + 80 * len(instructions),
        source=source,
        summary=summary,
        instructions=numbered(instructions),
        examples="\n".join(
            f"- Source: {e.source} Summary: {e.summary} Factuality {e.factuality}: {e.explanation}"
            for e in (EXAMPLES if settings.calibration is None else settings.calibration)
        ),
    )
    return with_at_most(request, "checks", len(instructions)) if instructions else request


def editor(
    settings: Settings, source: str, summary: str, findings: str, instructions: list[str]
) -> Request[Edited | Integrated]:
    fields = {"source": source, "summary": summary, "findings": findings}
    start, tokens = SOURCE + SUMMARY + FINDINGS, 300 + 3 * estimate_tokens(summary)
    if not instructions:
        return _ask(settings, "EditorCoT", start + EDITOR_COT, Edited, tokens, **fields)
    fields["instructions"] = numbered(instructions)
    template = start + INSTRUCTIONS + INTEGRATED_COT
    return _ask(settings, "IntegratedCoT", template, Integrated, tokens + 300, **fields)


def _ask(
    settings: Settings, name: str, template: str, reply: type[R], tokens: int, **fields: str
) -> Request[R]:
    if not settings.chain_of_thought:
        lines = template.replace(", step by step", "").split("\n")
        template = "\n".join(line for line in lines if not line[1:].startswith(_STEPS))
        reply = _without_steps(reply)
    return ask_for_json(name, template, reply, tokens, **fields)


@cache
def _without_steps(reply: type[Reply]) -> Any:
    unasked: dict[str, Any] = {
        s: (SkipJsonSchema[str], "") for s in _STEPS if s in reply.model_fields
    }
    return create_model(reply.__name__, __base__=reply, **unasked)
