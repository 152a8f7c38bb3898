"""What is sent to a chat model."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict

T_co = TypeVar("T_co", covariant=True)


class Reply(BaseModel):
    """A reply's schema. Reasoning fields come first, and no field has a default."""

    model_config = ConfigDict(json_schema_extra={"additionalProperties": False})


@dataclass(frozen=True)
class Request(Generic[T_co]):
    """`parse` turns the reply's text into the answer, or raises `ValueError` to ask again."""

    name: str
    messages: tuple[tuple[str, str], ...]
    parse: Callable[[str], T_co]
    max_tokens: int
    schema: dict[str, Any] | None = None

    @property
    def text(self) -> str:
        return "\n".join(text for _, text in self.messages)

    @property
    def wire_schema(self) -> dict[str, Any] | None:
        """Without patterns, which crash some servers, and titles, which only cost tokens."""
        schema: dict[str, Any] | None = _without_notes(self.schema)
        return schema

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.text.encode(errors="replace")).hexdigest()[:16]


def _without_notes(schema: Any) -> Any:
    if not isinstance(schema, dict):
        return schema
    return {
        key: _without_notes(value)
        for key, value in schema.items()
        if not (key in ("title", "description", "pattern") and isinstance(value, str))
    }


def estimate_tokens(text: str) -> int:
    """An estimate on the high side for any common tokenizer."""
    return (len(text.encode(errors="replace")) + 2 * len(re.findall(r"[\d\n]", text))) * 10 // 34
