"""The verifier that the Critic and the Editor share. It judges a sentence once per run."""

from collections.abc import Sequence
from typing import Any

from c3e.facts.claims import Statement, find_claims, refers_back, speaks
from c3e.facts.finding import Checker, Judgement
from c3e.facts.rules import Fault, find_faults, wrong_pronoun
from c3e.facts.source import Source, signature
from c3e.result import Claim
from c3e.text.sentences import speaker_of

_COPIED = "Copied whole from the source."


class Verifier:
    """`memory` is plain JSON, so that it can live in the graph's state."""

    def __init__(self, source: Source, checker: Checker, memory: dict[str, Any]) -> None:
        self.source = source
        self.checker = checker
        self._memory = memory

    def check(self, summary: str) -> list[Claim]:
        claims = find_claims(summary)
        return [
            to_claim(self.source, claim, judgement)
            for claim, judgement in zip(claims, self.judge(claims), strict=True)
        ]

    def judge(self, claims: Sequence[Statement]) -> list[Judgement]:
        copied: list[Judgement | None] = []
        for before, claim in zip([None, *claims], claims, strict=False):
            copied.append(self._as_copy(claim, before, copied[-1] if copied else None))
        new = {
            claim.key: claim
            for claim, copy in zip(claims, copied, strict=True)
            if not copy and claim.key not in self._memory
        }
        if new:
            for key, judgement in zip(new, self._judge_new(list(new.values())), strict=True):
                self._memory[key] = judgement.model_dump()
        return [
            copy or Judgement.model_validate(self._memory[claim.key])
            for claim, copy in zip(claims, copied, strict=True)
        ]

    def accepts(self, sentences: Sequence[str]) -> list[bool]:
        """Whether each newly written sentence meets the standard for edits."""
        groups = [find_claims(sentence) for sentence in sentences]
        self.judge([claim for group in groups for claim in group])  # all in one call
        return [bool(group) and all(self.sound(group)) for group in groups]

    def sound(self, claims: Sequence[Statement]) -> list[bool]:
        """Retrying until one checker agrees finds its blind spots, so edits must do better."""
        return [
            judged.verdict == "supported"
            and (judged.reason == _COPIED or self.checker.is_sound(self.source, claim, judged))
            for claim, judged in zip(claims, self.judge(claims), strict=True)
        ]

    def confirms(self, claim: Statement) -> bool:
        """Whether two different checks reject the claim."""
        judgement = Judgement.model_validate(self._memory[claim.key])
        if judgement.confirmed is None:
            judgement.confirmed = self.checker.objects(self.source, claim)
            self._memory[claim.key] = judgement.model_dump()
        return judgement.confirmed

    def _judge_new(self, claims: list[Statement]) -> list[Judgement]:
        language = self.source.language_of(" ".join(claim.reading for claim in claims))
        for needed in (self.source.language, language):
            if not self.checker.reads(needed):
                reason = f"{self.checker.name} cannot read {needed}; use a checker that can."
                return [Judgement(verdict="unverified", reason=reason) for _ in claims]
        faults = [
            [*find_faults(self.source, claim.reading, language), *wrong_pronoun(self.source, claim)]
            for claim in claims
        ]
        judgements = self.checker.judge(self.source, claims, faults)
        return [overrule(*pair) for pair in zip(judgements, faults, strict=True)]

    def _as_copy(
        self, claim: Statement, before: Statement | None, copied_before: Judgement | None
    ) -> Judgement | None:
        """A whole source sentence passes, unless its speaker or its referent has changed."""
        for number in self.source.copies.get(signature(claim.text), ()):
            passage = self.source.passages[number]
            lost_context = (
                passage.quoted
                or (_opens_quotation(passage.text) and not _opens_quotation(claim.text))
                or passage.listed
                or (passage.speaker and not speaker_of(claim.text) and speaks(claim.text))
            )
            follows_on = copied_before and copied_before.passages == [number - 1]
            if follows_on or not (lost_context or (before and refers_back(claim.text))):
                return Judgement(verdict="supported", reason=_COPIED, support=1, passages=[number])
        return None


def _opens_quotation(sentence: str) -> bool:
    return sentence[0] in "\"'`\u2018\u201c"


def overrule(judgement: Judgement, faults: list[Fault]) -> Judgement:
    """What code is certain of stands, whatever the checker said."""
    fault = next((f for f in faults if f.certain and f.rule not in judgement.excused), None)
    if fault is None:
        return judgement
    agreed = judgement.rejected
    contradicted = judgement.verdict == "contradicted" or fault.rule in ("swapped", "qualifier")
    return Judgement(
        verdict="contradicted" if contradicted else "unsupported",
        reason=fault.reason,
        error_type=fault.error_type,
        faulty_span=fault.span,
        support=(judgement.support or 0) / 2.5,
        passages=judgement.passages,
        confirmed=agreed or judgement.confirmed,
    )


def to_claim(source: Source, claim: Statement, judgement: Judgement) -> Claim:
    return Claim(
        text=claim.text,
        start=claim.start,
        end=claim.end,
        evidence=[source.evidence(number) for number in judgement.passages],
        **judgement.model_dump(exclude={"confirmed", "excused", "passages"}),
    )
