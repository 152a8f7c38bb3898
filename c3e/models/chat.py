"""The one place that calls chat models."""

import re
from dataclasses import dataclass, replace
from typing import TypeVar

from langchain_core.messages import AIMessage
from pydantic import ValidationError
from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt

from c3e.errors import InputError, ModelError, ReplyError
from c3e.journal import journalled
from c3e.models.backend import Backend, TransientError
from c3e.models.request import Request, estimate_tokens
from c3e.result import Usage

T = TypeVar("T")

ATTEMPTS = 3
_THINKING = re.compile(r"\A(?:\s*<think>)?[^{]*?</think>|\A\s*<think>.*?</think>", re.DOTALL)
_FENCED = re.compile(r"```\w*\s*(.*?)\s*```", re.DOTALL)
_CUT_OFF = ("length", "max_tokens")
_REFUSED = ("content_filter", "refusal", "safety")


class _CutOffError(ValueError):
    pass


@dataclass
class Chat:
    """A model, and the tally that its calls are added to."""

    backend: Backend
    usage: Usage

    @property
    def small(self) -> bool:
        """Known to be under about 7B parameters, where a model's judgement is near chance."""
        return self.backend.small

    def room(self, reply_tokens: int) -> int:
        """How many tokens of prompt fit beside a reply of that length."""
        return self.backend.window - reply_tokens

    def fits(self, request: Request[T]) -> bool:
        return estimate_tokens(request.text) <= self.room(request.max_tokens)

    def ask(self, request: Request[T]) -> T:
        """A whole, well-formed answer, after one re-ask at most; otherwise a `ModelError`."""
        if not self.fits(request):
            raise InputError(
                f"the text is too long for {self.backend.name}: about "
                f"{estimate_tokens(request.text) + request.max_tokens:,} tokens, in a window of "
                f"{self.backend.window:,}; shorten it, or set a larger context window"
            )
        reply = self._send(request)
        try:
            return request.parse(_content(reply, request))
        except ValueError as problem:
            request = self._ask_again(request, problem)
        reply = self._send(request)
        try:
            return request.parse(_content(reply, request))
        except ValueError as problem:
            raise ReplyError(
                f"{self.backend.name} gave no usable reply to '{request.name}' in two tries: "
                f"{_describe(problem)}; try again, or use another model"
            ) from None

    def _ask_again(self, request: Request[T], problem: ValueError) -> Request[T]:
        *earlier, (role, text) = request.messages
        note = (
            f"\n\nA first reply could not be used: {_describe(problem)}. Answer briefly, as asked."
        )
        max_tokens = request.max_tokens
        if isinstance(problem, _CutOffError):
            # A strong model may have spent its tokens thinking; a small one is usually looping.
            wanted = max_tokens * 3 // 2 if self.small else max_tokens * 2 + 4000
            max_tokens = min(wanted, self.room(estimate_tokens(request.text + note)))
        return replace(request, messages=(*earlier, (role, text + note)), max_tokens=max_tokens)

    def _send(self, request: Request[T]) -> AIMessage:
        retrying = Retrying(
            retry=retry_if_exception_type(TransientError),
            stop=stop_after_attempt(ATTEMPTS),
            wait=_backoff,
            reraise=True,
        )
        try:
            key = f"{self.backend.name} {request.fingerprint} {request.max_tokens}"
            reply = journalled(key, lambda: retrying(self.backend.send, request))
        except TransientError as error:
            raise ModelError(str(error)) from None
        self.usage.calls += 1
        if tokens := reply.usage_metadata:
            self.usage.input_tokens += tokens["input_tokens"]
            self.usage.output_tokens += tokens["output_tokens"]
        return reply


def _backoff(state: RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    asked = error.retry_after if isinstance(error, TransientError) else None
    return min(asked, 60) if asked is not None else 0.5 * 4.0 ** (state.attempt_number - 1)


def _content(reply: AIMessage, request: Request[T]) -> str:
    metadata = reply.response_metadata
    reasons = (metadata.get(key) for key in ("finish_reason", "done_reason", "stop_reason"))
    reason = str(next(filter(None, reasons), "")).lower()
    if reply.additional_kwargs.get("refusal") or reason in _REFUSED:
        raise ValueError("it refused")
    text = _THINKING.sub("", reply.text, count=1).strip()
    unfinished = metadata.get("done") is False or metadata.get("status") == "incomplete"
    if reason in _CUT_OFF or unfinished or text.startswith("<think>"):
        raise _CutOffError("it was cut off")
    if not text:
        raise ValueError("it was empty")
    expects_fence = request.schema and not text.startswith("{")
    fenced = _FENCED.search(text) if expects_fence else _FENCED.fullmatch(text)
    return fenced[1] if fenced else text


def _describe(problem: ValueError) -> str:
    if isinstance(problem, ValidationError):
        # Pydantic's own message quotes the reply, and so the user's text.
        first = problem.errors()[0]
        if first["type"] == "value_error":  # one of our own validators
            return first["msg"].removeprefix("Value error, ")
        where = ".".join(map(str, first["loc"]))
        return f"it was not the JSON asked for ({first['type']} {where}".strip() + ")"
    return str(problem)
