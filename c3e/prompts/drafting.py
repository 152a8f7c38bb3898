"""The `grounded` Controller's first draft."""

from dataclasses import replace

from c3e.models.request import Reply, Request
from c3e.prompts.compose import Prose, ask_for_json, ask_for_text, numbered
from c3e.text.commentary import without_commentary

DRAFT = """<source>
{source}
</source>
<instructions>
{instructions}
</instructions>
Summarise the source, following the instructions. State only what it says, keep its caveats, and \
say who made each claim. Write in the source's language unless told otherwise.
Reply in JSON: {{"choose_points": the points that matter most, in a few words each, \
"summary": the summary}}"""

DRAFT_SMALL = """<source>
{source}
</source>
Summarise the source in {length}, using only its facts and its own words.{instructions}"""


class Draft(Reply):
    choose_points: str
    summary: Prose


def draft(source: str, instructions: list[str], words: int) -> Request[Draft]:
    return ask_for_json(
        "draft", DRAFT, Draft, 400 + 3 * words, source=source, instructions=numbered(instructions)
    )


def draft_small(source: str, instructions: list[str], sentences: int) -> Request[str]:
    request = ask_for_text(
        "draft",
        DRAFT_SMALL,
        100 + 60 * sentences,
        source=source,
        length="one sentence" if sentences == 1 else f"{sentences} short sentences",
        instructions="".join(f" {text.rstrip('.')}." for text in instructions),
    )
    return replace(request, parse=without_commentary)
