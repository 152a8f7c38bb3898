"""What the verifier knows about a claim."""

from collections.abc import Sequence
from typing import Protocol

from pydantic import BaseModel

from c3e.facts.claims import Statement
from c3e.facts.source import Source
from c3e.result import Claim, ErrorType, Verdict


class Judgement(BaseModel):
    """A verdict on a sentence, wherever in a summary it stands."""

    verdict: Verdict
    reason: str
    error_type: ErrorType | None = None
    faulty_span: str | None = None
    support: float | None = None
    passages: list[int] = []
    confirmed: bool | None = None  # by a second, different check; None until one is made


class Finding(Claim):
    """A claim as the Editor gets it. `passages` number its evidence in the `Source`."""

    passages: list[int] = []


class Checker(Protocol):
    name: str

    def judge(self, source: Source, claims: Sequence[Statement]) -> list[Judgement]:
        """One judgement for each claim, in order."""

    def objects(self, source: Source, claim: Statement) -> bool | None:
        """Whether a second, different check rejects the claim; None if it cannot tell."""
