"""The `grounded` Editor: one sentence at a time, from its evidence."""

from c3e.models.request import Reply, Request, estimate_tokens
from c3e.prompts.compose import Prose, ask_for_json, ask_for_text

BLANK = "____"

REPAIR = """<source>
{source}
</source>
<summary>
{sentence}
</summary>
<findings>
{finding}
</findings>
Make the smallest change that makes this sentence true to the source. Correct a wrong fact rather \
than delete it, delete only what the source does not settle, and keep every other word.
Reply in JSON: {{"choose_fix": what to change, in a few words, "sentence": the \
corrected sentence}}"""

HIDDEN_FINDING = f"The words at {BLANK} were wrong. Fill the gap from the source, or close it."

FILL = """<source>
{source}
</source>
Fill each gap from the source, or drop that part if the source does not say:
{sentence}"""

FILL_EXAMPLES = (
    (
        {
            "source": "The bakery will close in May because its rent has doubled.",
            "sentence": f"The bakery is closing after its {BLANK} doubled.",
        },
        "The bakery is closing after its rent doubled.",
    ),
    (
        {
            "source": "Ruiz, 24, has joined Marlow Town. He said he was delighted.",
            "sentence": f"Marlow Town have signed {BLANK} Ruiz on a {BLANK} deal.",
        },
        "Marlow Town have signed Ruiz.",
    ),
    (
        {
            "source": "Kim: Did the bank agree to the loan? Joe: Yes, this morning.",
            "sentence": f"Joe tells Kim that the bank {BLANK} the loan.",
        },
        "Joe tells Kim that the bank agreed to the loan.",
    ),
)


class Repaired(Reply):
    choose_fix: str
    sentence: Prose


def repair(source: str, sentence: str, finding: str) -> Request[Repaired]:
    tokens = 150 + 2 * estimate_tokens(sentence)
    return ask_for_json(
        "repair", REPAIR, Repaired, tokens, source=source, sentence=sentence, finding=finding
    )


def fill(source: str, sentence: str) -> Request[str]:
    """Shown a wrong word, a small model copies it; shown a gap, it reads the evidence."""
    tokens = 25 + estimate_tokens(sentence)
    return ask_for_text("fill", FILL, tokens, FILL_EXAMPLES, source=source, sentence=sentence)
