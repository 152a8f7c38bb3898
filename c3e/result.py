"""The result, which has one shape on every interface."""

from typing import Literal

from pydantic import BaseModel, Field

FORMAT_VERSION = 1

Status = Literal["passed", "failed", "unverified"]
Verdict = Literal["supported", "contradicted", "unsupported", "unverified"]
REJECTIONS = ("contradicted", "unsupported")
Role = Literal["controller", "critic", "editor"]
# The typology of FRANK (Pagnoni, Balachandran and Tsvetkov, 2021).
ErrorType = Literal[
    "predicate", "entity", "circumstance", "coreference", "link", "out_of_article", "grammar"
]
StopReason = Literal[
    "thresholds_met", "max_rounds", "no_progress", "check_only", "model_error", "access_denied"
]


class Evidence(BaseModel):
    """A slice of the source: `source[start:end] == text`."""

    text: str
    start: int
    end: int
    page: int | None = None


class Claim(BaseModel):
    """One sentence of the summary: `summary[start:end] == text`."""

    text: str
    start: int
    end: int
    verdict: Verdict
    error_type: ErrorType | None = None
    faulty_span: str | None = Field(default=None, description="The words at fault, if known.")
    reason: str
    support: float | None = Field(
        default=None, description="The checker's score from 0 to 1; under 0.5 is a flag."
    )
    evidence: list[Evidence] = []

    @property
    def rejected(self) -> bool:
        return self.verdict in REJECTIONS


class ControlResult(BaseModel):
    """Whether one instruction is met; `met` is null when that could not be checked."""

    instruction: str
    kind: str
    met: bool | None
    detail: str


class Step(BaseModel):
    """One named step of a role's reasoning."""

    role: Role
    name: str
    text: str


class Round(BaseModel):
    """A version of the summary, the steps that made and judged it, and the judgement."""

    summary: str
    factuality: int | None
    adherence: int | None
    feedback: str
    steps: list[Step]


class Change(BaseModel):
    """A difference from the draft. `before` is empty for an addition, `after` for a removal."""

    before: str
    after: str
    reason: str


class Usage(BaseModel):
    """Calls to chat models with their tokens, and the run's working time."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0.0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(**{name: value + getattr(other, name) for name, value in self})


class Result(BaseModel):
    """A summary, with the verdict on each sentence and each instruction."""

    summary: str = Field(description="The summary. Every score describes this text.")
    status: Status = Field(description="Whether both thresholds were checked and met.")
    factuality: int | None = Field(description="1 to 5; null when unverified.")
    adherence: int | None = Field(description="1 to 5; null when no instruction was checked.")
    claims: list[Claim] = Field(description="Each sentence, with its verdict and evidence.")
    controls: list[ControlResult] = Field(description="Each instruction, met or not.")
    rounds: list[Round] = Field(description="Each version that the Critic judged.")
    changes: list[Change] = Field(description="Every difference from the draft.")
    usage: Usage = Field(description="Chat model calls, tokens and seconds.")
    stop_reason: StopReason = Field(description="Why the loop ended.")
    warnings: list[str] = Field(description="What limits this result.")
    error: str | None = Field(description="Set when a model failed before the loop was done.")
    models: dict[str, str] = Field(description="The model of each role, and the checker.")
    format_version: int = Field(default=FORMAT_VERSION, description="The version of this shape.")
