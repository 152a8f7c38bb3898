"""What every kind of chat model provides, and what its failures mean."""

import re
from abc import ABC, abstractmethod
from typing import Any

from langchain_core.messages import AIMessage

from c3e.errors import AccessError, ModelError, brief
from c3e.models.request import Request

SMALL_BELOW_BILLIONS = 6.5
_SIZE = re.compile(r"(?<![a-z\d.])(?:e|(\d+)x)?(\d+(?:\.\d+)?)([bm])(?![a-z\d])", re.IGNORECASE)


class TransientError(ModelError):
    """A failure that may pass."""

    retry_after: float | None = None


class Backend(ABC):
    name: str
    # Reading a thousand tokens takes seconds, so long sources are sampled instead of read whole.
    slow = False

    @property
    def small(self) -> bool:
        return is_small(self.name)

    @property
    @abstractmethod
    def window(self) -> int:
        """Tokens of prompt and reply together."""

    @abstractmethod
    def send(self, request: Request[Any]) -> AIMessage:
        """One attempt. Raises `TransientError` if another is worth making."""


def is_small(label: str) -> bool:
    """Whether a label such as `qwen3:4b` or `SmolLM2-135M` states a small size."""
    sizes = [
        int(experts or 1) * float(size) / (1000 if unit in "mM" else 1)
        for experts, size, unit in _SIZE.findall(label)
        if unit in "bB" or float(size) >= 10  # "1m" is a context length
    ]
    return bool(sizes) and max(sizes) < SMALL_BELOW_BILLIONS


def http_failure(name: str, status: int, detail: str, key: str = "the API key") -> ModelError:
    """The error for an HTTP status. A 401's body may echo the key, so it is never quoted."""
    if status in (401, 403):
        return AccessError(f"{name} refused access (HTTP {status}); check {key}")
    if status == 402 or "insufficient_quota" in detail:
        return AccessError(f"the quota for {name} is used up; check the account's billing")
    message = f"{name} answered HTTP {status}: {brief(detail)}"
    if status in (408, 409, 429) or status >= 500:
        return TransientError(f"{message}; try again later")
    if re.search(r"context|too long|too large", detail, re.IGNORECASE):
        return ModelError(f"{message}; set the context window to the model's real one")
    return ModelError(f"{message}; check the model's name and the server's settings")


def timed_out(name: str, seconds: float) -> TransientError:
    return TransientError(
        f"{name} timed out after {seconds:g} s; check it, or set a longer timeout"
    )
