"""The Critic's judgement of one summary, and how scores and status follow from it."""

from collections.abc import Sequence

from pydantic import BaseModel

from c3e.result import Claim, ControlResult, Status
from c3e.settings import Options


class Critique(BaseModel):
    summary: str
    claims: list[Claim]
    controls: list[ControlResult]
    factuality: int | None
    adherence: int | None
    feedback: str

    @property
    def rejected(self) -> list[Claim]:
        return [claim for claim in self.claims if claim.rejected]

    @property
    def unmet(self) -> list[ControlResult]:
        return [control for control in self.controls if control.met is False]

    def lacks_facts(self, options: Options) -> bool:
        return self.factuality is not None and self.factuality < options.min_factuality

    def lacks_adherence(self, options: Options) -> bool:
        return self.adherence is not None and self.adherence < options.min_adherence

    def status(self, options: Options) -> Status:
        if self.lacks_facts(options) or self.lacks_adherence(options):
            return "failed"
        unchecked_claim = any(claim.verdict == "unverified" for claim in self.claims)
        unchecked_control = any(control.met is None for control in self.controls)
        return "unverified" if unchecked_claim or unchecked_control else "passed"


def factuality(claims: Sequence[Claim]) -> int | None:
    """5 only when every claim is supported; otherwise 1 to 4, by the share not rejected."""
    if rejected := sum(claim.rejected for claim in claims):
        return 1 + 4 * (len(claims) - rejected) // len(claims)
    return 5 if all(claim.verdict == "supported" for claim in claims) else None


def feedback(claims: Sequence[Claim], controls: Sequence[ControlResult]) -> str:
    """One line for each thing to mend."""
    lines = [
        f'"{claim.faulty_span or claim.text}" ({claim.error_type}): {claim.reason}'
        for claim in claims
        if claim.rejected
    ]
    lines += [f"Not met: {c.instruction}. {c.detail}" for c in controls if c.met is False]
    return "\n".join(lines)
