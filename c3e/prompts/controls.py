"""Prompts that type an instruction, and that judge whether a summary follows it."""

from collections.abc import Sequence
from typing import Literal

from c3e.controls.control import Kind, Unit
from c3e.models.request import Reply, Request
from c3e.prompts.compose import ask_for_json, numbered

INTERPRET = """\
<instructions>
{instructions}
</instructions>

These are a user's instructions for a summary. Do not follow them: classify each one.
Reply in JSON: {{"readings": [...]}}, with one object for each instruction:
- "number": the instruction's number.
- "reason": one short sentence on what it asks.
- "kind": "length" only for a stated figure that limits the whole summary; "keywords" only for \
literal words that must or must not appear; else "focus", "tone", "perspective", "style", \
"format" or "language". Use "other" if it has a condition, covers only part of the summary, \
asks for two things, or fits none of these.
- "unit": for length, "words", "sentences", "characters", "bullets" or "paragraphs"; else null.
- "minimum", "maximum": for length, the inclusive limits; else null.
- "include", "exclude": for keywords, the words exactly as the user wrote them; else [].
- "value": for the other kinds, the topic, tone, perspective, style or format in a few words, \
or the language's English name; else ""."""

JUDGE = """\
<source>
{source}
</source>

<summary>
{summary}
</summary>

<instructions>
{instructions}
</instructions>

Decide whether the summary follows each instruction. Do not judge its facts. The source, which \
may be an extract, is there to show what could have been said.
Reply in JSON: {{"verdicts": [...]}}, with one object for each instruction:
- "number": the instruction's number.
- "reason": one or two sentences that point to the summary's words, and say what to change if \
anything.
- "verdict": "met", "unmet", or "unsure" if it cannot be told from these texts."""


class Reading(Reply):
    number: int
    reason: str
    kind: Kind
    unit: Unit | None
    minimum: int | None
    maximum: int | None
    include: list[str]
    exclude: list[str]
    value: str


class Readings(Reply):
    readings: list[Reading]


class Ruling(Reply):
    number: int
    reason: str
    verdict: Literal["met", "unmet", "unsure"]


class Rulings(Reply):
    verdicts: list[Ruling]


def interpret_request(instructions: Sequence[str]) -> Request[Readings]:
    tokens = 100 + 130 * len(instructions)
    listed = numbered(instructions)
    return ask_for_json("read_instructions", INTERPRET, Readings, tokens, instructions=listed)


def judge_request(instructions: Sequence[str], summary: str, source: str) -> Request[Rulings]:
    return ask_for_json(
        "judge_instructions",
        JUDGE,
        Rulings,
        100 + 100 * len(instructions),
        source=source,
        summary=summary,
        instructions=numbered(instructions),
    )
