"""The `llm` checker: a verdict on each claim, and a second opinion on one."""

from typing import Literal

from pydantic import Field

from c3e.models.request import Reply, Request
from c3e.prompts.compose import Thought, ask_for_json, numbered, with_at_most
from c3e.result import ErrorType

JUDGE = """<source>
{source}
</source>
<summary>
{claims}
</summary>
Judge each numbered claim against the source alone. Paraphrase, rounding, omission and plain \
inference are fine. A changed figure, name, actor, time or cause, a lost negation or caveat, \
anything added and garbled grammar are not.
Reply in JSON, one entry a claim: {{"verdicts": [{{"claim": its number, "evidence": [numbers of \
the source sentences that decide it], "reason": one short sentence, "verdict": "supported", \
"contradicted" or "unsupported", "faulty_span": the claim's wrong words or null, "error_type": \
"predicate", "entity", "circumstance", "coreference", "link", "out_of_article", "grammar" or \
null}}]}}"""

SECOND_OPINION = """<source>
{source}
</source>
<summary>
{claim}
</summary>
Make the best honest case that the source backs this sentence: list the facts it states, and where \
the source gives each. Then say whether a careful reader would accept all of them.
Reply in JSON: {{"case": two sentences at most, "acceptable": true or false}}"""


class ClaimVerdict(Reply):
    claim: int
    evidence: list[int] = Field(json_schema_extra={"maxItems": 8})
    reason: Thought
    verdict: Literal["supported", "contradicted", "unsupported"]
    faulty_span: str | None
    error_type: ErrorType | None


class Verdicts(Reply):
    verdicts: list[ClaimVerdict]


class SecondOpinion(Reply):
    case: str
    acceptable: bool


TOKENS_PER_VERDICT = 130


def judge(source: str, claims: list[str]) -> Request[Verdicts]:
    tokens = 40 + TOKENS_PER_VERDICT * len(claims)
    request = ask_for_json("judge", JUDGE, Verdicts, tokens, source=source, claims=numbered(claims))
    return with_at_most(request, "verdicts", len(claims))


def second_opinion(source: str, claim: str) -> Request[SecondOpinion]:
    return ask_for_json(
        "second_opinion", SECOND_OPINION, SecondOpinion, 200, source=source, claim=claim
    )
