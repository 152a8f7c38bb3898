"""What the verifier knows about a claim."""

from collections.abc import Sequence
from typing import Protocol

from pydantic import BaseModel

from c3e.facts.claims import Statement
from c3e.facts.rules import Fault
from c3e.facts.source import Source
from c3e.result import REJECTIONS, ErrorType, Verdict


class Judgement(BaseModel):
    """A verdict on a sentence, wherever in a summary it stands."""

    verdict: Verdict
    reason: str
    error_type: ErrorType | None = None
    faulty_span: str | None = None
    support: float | None = None
    passages: list[int] = []
    confirmed: bool | None = None  # by a second, different check; None until one is made
    excused: list[str] = []  # rules of code that the checker has twice answered

    @property
    def rejected(self) -> bool:
        return self.verdict in REJECTIONS


class Checker(Protocol):
    name: str

    def reads(self, language: str) -> bool: ...

    def judge(
        self, source: Source, claims: Sequence[Statement], faults: Sequence[list[Fault]]
    ) -> list[Judgement]:
        """One judgement for each claim. `faults` are what code noticed in each."""

    def objects(self, source: Source, claim: Statement) -> bool:
        """Whether a second check, unlike the first, rejects the claim."""

    def is_fluent(self, edited: str, original: str) -> bool:
        """False if the checker can tell that an edit has harmed a sentence's grammar."""

    def is_sound(self, source: Source, claim: Statement, judgement: Judgement) -> bool:
        """Whether a supported sentence of our own making meets the higher standard for edits."""
