"""Prompts that reword a summary, or one sentence of it, to meet instructions."""

from collections.abc import Sequence

from c3e.controls.control import quoted
from c3e.models.request import Reply, Request, estimate_tokens
from c3e.prompts.compose import Prose, ask_for_json, ask_for_text, numbered

REWRITE = """\
<source>
{source}
</source>

<summary>
{summary}
</summary>

<instructions>
{instructions}
</instructions>

Revise the summary so that it meets every instruction.
- Copy exactly each sentence that no instruction needs changed. If all are met, change nothing.
- Say only what the source says. If an instruction asks for something that the source lacks, \
leave that instruction unmet, and do not remark on it.
- Write whole, natural sentences. Do not pad, and do not tack a keyword on.
- Keep the summary's language unless an instruction names another.
Reply in JSON:
- "plan": what must change, with the count you aim at for each limit.
- "summary": the revised summary alone."""

CONDENSE = """\
<source>{text}</source>
In one sentence of at most {words} words, say {subject}.{avoid}"""

CONDENSE_EXAMPLES = [
    (
        {
            "text": "The city council voted late on Tuesday, after a four-hour debate, to close "
            "the Mill Road library because its roof is no longer safe.",
            "words": "8",
            "subject": "the main fact",
            "avoid": "",
        },
        "The council voted to close a library.",
    ),
    (
        {
            "text": "A storm that crossed the coast overnight has left about 4,000 homes in Devon "
            "without power, the grid operator Westline said.",
            "words": "10",
            "subject": 'what it says about "Westline", using that name',
            "avoid": "",
        },
        "Westline said a storm cut power in Devon.",
    ),
]


class Rewritten(Reply):
    plan: str
    summary: Prose


def rewrite_request(
    source: str, summary: str, instructions: Sequence[str], words: int
) -> Request[Rewritten]:
    return ask_for_json(
        "meet_instructions",
        REWRITE,
        Rewritten,
        400 + 3 * words,
        source=source,
        summary=summary,
        instructions=numbered(instructions),
    )


def condense_request(text: str, words: int, use: list[str], avoid: list[str]) -> Request[str]:
    return ask_for_text(
        "condense_sentence",
        CONDENSE,
        20 + estimate_tokens(text),
        CONDENSE_EXAMPLES,
        text=text,
        words=str(words),
        subject=f"what it says about {quoted(use)}, using that name" if use else "the main fact",
        avoid=f" Do not use {quoted(avoid)}." if avoid else "",
    )
