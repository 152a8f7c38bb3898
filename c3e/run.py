"""What a node works with: the run's input, its models, and a log of what the node did."""

import time
from functools import cached_property, lru_cache
from typing import Any

from langgraph.config import get_stream_writer
from pydantic import BaseModel, Field, ValidationError

from c3e.controls.control import Control
from c3e.errors import AccessError, C3EError, InputError
from c3e.facts.checkers import open_checker
from c3e.facts.source import Source
from c3e.facts.verifier import Verifier
from c3e.limits import MAX_DRAFT_CHARS, MAX_INSTRUCTIONS, MAX_SOURCE_CHARS, TOO_MANY_INSTRUCTIONS
from c3e.models.chat import Chat
from c3e.models.registry import open_backend
from c3e.models.request import Request
from c3e.result import Role, Step, Usage
from c3e.settings import Options, Settings
from c3e.tracing import trace_round, trace_step


class Job(BaseModel):
    """A run's validated input and options, as `intake` leaves them in state."""

    source: str = Field(max_length=MAX_SOURCE_CHARS)
    draft: str | None = Field(max_length=MAX_DRAFT_CHARS)
    options: Options
    model: str | None = None


class Run:
    """One node's view of a run. Nothing here outlives the node except what it returns."""

    def __init__(self, settings: Settings, state: Any) -> None:
        self.job = _permitted_job(settings, state)
        self.options = self.job.options
        self.settings = settings
        self.controls = [Control.model_validate(control) for control in state.get("checklist", ())]
        self.memory: dict[str, Any] = dict(state.get("verdicts", {}))
        self.tried: list[str] = list(state.get("tried", ()))
        self.usage = Usage()
        self.steps: list[Step] = []
        self.warnings: list[str] = []
        self._started = time.perf_counter()
        # Round 0 judges the first summary; each later one is an edit and its critique.
        self.round: int = (state.get("critique") or {}).get("round", -1) + 1
        if "critique" in state:
            trace_round(self.round)

    @property
    def instructions(self) -> list[str]:
        return [control.instruction for control in self.controls]

    @property
    def focus(self) -> str:
        return " ".join(control.value for control in self.controls if control.kind == "focus")

    @cached_property
    def source(self) -> Source:
        return _index(self.job.source)

    @cached_property
    def verifier(self) -> Verifier:
        checker = open_checker(self.settings.checker, self.chat("critic"))
        return Verifier(self.source, checker, self.memory)

    def chat(self, role: Role) -> Chat:
        model = self.job.model or self.settings.model_for(role)
        backend = open_backend(model, self.settings.context_window, self.settings.timeout)
        return Chat(backend, self.usage)

    def model_name(self, role: Role) -> str:
        """Without opening a spec, which may be one that this run has no use for."""
        model = self.job.model or self.settings.model_for(role)
        return model if isinstance(model, str) else self.chat(role).backend.name

    def first_time(self, request: Request[Any]) -> bool:
        """False if this run has made the very same request before."""
        if request.fingerprint in self.tried:
            return False
        self.tried.append(request.fingerprint)
        return True

    def step(self, role: Role, name: str, text: str) -> None:
        """Record one step of reasoning, in the result and in the trace."""
        self.steps.append(Step(role=role, name=name, text=text))
        trace_step(role, name, text)

    def reasoned(self, role: Role, reply: BaseModel) -> None:
        """Record each text field of a reply, except the summary itself, as a step."""
        for name, text in reply:
            if isinstance(text, str) and text and name != "summary":
                self.step(role, name, text)

    def progress(self, role: Role, message: str) -> None:
        """Stream a line about what is happening. It holds none of the user's text."""
        get_stream_writer()({"role": role, "message": message})

    def update(self, **channels: Any) -> dict[str, Any]:
        """The node's return value: its own channels and its log entry."""
        self.usage.seconds = time.perf_counter() - self._started
        steps = [step.model_dump() for step in self.steps]
        entry: dict[str, Any] = {
            "usage": self.usage.model_dump(),
            "steps": steps,
            "warnings": self.warnings,
        }
        entry |= {"ended": time.time(), "closes_round": "history" in channels}
        return {**channels, "log": [entry]}

    def failed(self, error: C3EError) -> dict[str, Any]:
        """End the loop, keeping the rounds checked so far."""
        reason = "access_denied" if isinstance(error, AccessError) else "model_error"
        return self.update(failure={"stop_reason": reason, "error": str(error)})

    def learnt(self) -> dict[str, Any]:
        """The channels that let later nodes avoid repeating this one's work."""
        return {"verdicts": self.memory, "tried": self.tried}


def _permitted_job(settings: Settings, state: Any) -> Job:
    """Checked by every node, since a server's client can write state and skip `intake`."""
    try:
        job = Job.model_validate(state["job"])
    except ValidationError as error:
        raise InputError.from_validation(error) from None
    if job.model and job.model not in settings.choices:
        allowed = ", ".join(settings.choices) or "none"
        raise InputError(
            f"model: not among those that the operator allows ({allowed}); leave it out"
        )
    if len(state.get("checklist", ())) > MAX_INSTRUCTIONS:
        raise InputError(f"instructions: {TOO_MANY_INSTRUCTIONS}")
    summaries = state.get("current") or "", (state.get("critique") or {}).get("summary", "")
    if max(map(len, summaries)) > MAX_DRAFT_CHARS:
        raise InputError(f"summary: over the limit of {MAX_DRAFT_CHARS:,} characters; split it")
    return job


@lru_cache(maxsize=4)
def _index(text: str) -> Source:
    return Source(text)
