"""What is sent to a chat model."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict

T = TypeVar("T")


class Reply(BaseModel):
    """A reply's schema. Reasoning fields come first, and no field has a default."""

    model_config = ConfigDict(json_schema_extra={"additionalProperties": False})


@dataclass(frozen=True)
class Request(Generic[T]):
    """`parse` turns the reply's text into the answer, or raises `ValueError` to ask again."""

    name: str
    messages: tuple[tuple[str, str], ...]
    parse: Callable[[str], T]
    max_tokens: int
    schema: dict[str, Any] | None = None

    @property
    def text(self) -> str:
        return "\n".join(text for _, text in self.messages)

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.text.encode(errors="replace")).hexdigest()[:16]


def estimate_tokens(text: str) -> int:
    """An estimate on the high side for any common tokenizer."""
    return (len(text.encode(errors="replace")) + 2 * len(re.findall(r"[\d\n]", text))) * 10 // 34
