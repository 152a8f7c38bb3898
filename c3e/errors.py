"""What can go wrong. Every message is one line that names the cause and the remedy."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError

    from c3e.result import Result

_REMEDIES = {"missing": "is missing; give it", "extra_forbidden": "is unknown; check its spelling"}


def brief(cause: object) -> str:
    """Someone else's message, as part of one of ours."""
    return " ".join(str(cause).split())[:200]


def _plain(message: str) -> str:
    return message.removeprefix("Value error, ").replace("Input should be", "must be", 1)


class C3EError(Exception):
    """The base of every error that C3E raises on purpose."""


class InputError(C3EError, ValueError):
    """The input or the settings are wrong; running again will not help."""

    @classmethod
    def from_validation(cls, error: "ValidationError") -> "InputError":
        """Name each bad field, without quoting its value."""
        problems = [
            (
                ".".join(map(str, problem["loc"])),
                _REMEDIES.get(problem["type"]) or _plain(problem["msg"]),
            )
            for problem in error.errors()
        ]
        return cls("; ".join(f"{field}: {text}" if field else text for field, text in problems))


class ModelError(C3EError, RuntimeError):
    """A model could not be used. `result` is the best round checked before that, if any."""

    result: "Result | None" = None


class AccessError(ModelError):
    """The key is wrong or the quota is empty, so every further call would fail too."""


class ReplyError(ModelError):
    """The model answered twice, and both replies were refused, cut off or malformed."""
