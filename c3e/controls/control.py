"""One instruction, in a form that can be checked."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

Kind = Literal[
    "length", "keywords", "focus", "tone", "perspective", "style", "format", "language", "other"
]
Unit = Literal["words", "sentences", "characters", "bullets", "paragraphs"]
Phrase = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]

_FIELDS = {
    "length": ("unit", "minimum", "maximum", "per"),
    "keywords": ("include", "exclude", "loose"),
}
LISTS = ("bullets", "numbered")
LAYOUTS = (*LISTS, "paragraph", "prose")
_WORDINGS = {
    "focus": "Focus on {}",
    "tone": "Tone: {}",
    "perspective": "Perspective: {}",
    "style": "Style: {}",
    "format": "Format: {}",
    "language": "Write in {}",
    "other": "{}",
}


class Control(BaseModel):
    """One instruction, such as `{"kind": "length", "unit": "words", "maximum": 60}`."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    instruction: str = Field(default="", description="In words; derived from the rest if omitted.")
    kind: Kind = Field(description="What the instruction governs.")
    unit: Unit | None = Field(default=None, description="length: what is counted.")
    minimum: int | None = Field(default=None, ge=0, description="length: the fewest allowed.")
    maximum: int | None = Field(default=None, ge=1, description="length: the most allowed.")
    per: Literal["sentence", "bullet"] | None = Field(
        default=None, description="length: count in each of these, not in the whole summary."
    )
    include: list[Phrase] = Field(default=[], description="keywords: each must appear.")
    exclude: list[Phrase] = Field(default=[], description="keywords: none may appear.")
    loose: bool = Field(
        default=False, description="keywords: match the words in any form and order in a sentence."
    )
    value: str = Field(
        default="",
        description="Other kinds: the topic, tone, perspective, style, format or language. "
        "The formats 'bullets', 'numbered', 'paragraph' and 'prose' are checked in code.",
    )

    @model_validator(mode="after")
    def _complete(self) -> Self:
        allowed = {"instruction", "kind", *_FIELDS.get(self.kind, ("value",))}
        if stray := [n for n, v in self if v and n not in allowed]:
            raise ValueError(f"a control of kind '{self.kind}' has no '{stray[0]}'; remove it")
        if self.kind == "length":
            self._check_length()
        elif self.kind == "keywords":
            if not (self.include or self.exclude):
                raise ValueError("a keywords control needs 'include' or 'exclude'")
        elif not (self.value or self.instruction):
            raise ValueError(f"a control of kind '{self.kind}' needs a 'value' or an 'instruction'")
        self.instruction = self.instruction or self._in_words()
        return self

    def _check_length(self) -> None:
        if self.unit is None or (self.minimum is None and self.maximum is None):
            raise ValueError("a length control needs a 'unit', and a 'minimum' or a 'maximum'")
        if self.maximum is not None and (self.minimum or 0) > self.maximum:
            raise ValueError("'minimum' is over 'maximum'; change one of them")
        if self.per and self.unit not in ("words", "characters"):
            raise ValueError("'per' counts words or characters; change 'unit'")

    @property
    def bounds(self) -> str:
        """The range of a length control, such as "at most 60"."""
        if self.minimum == self.maximum:
            return f"exactly {self.maximum}"
        if self.maximum is None:
            return f"at least {self.minimum}"
        return f"{self.minimum} to {self.maximum}" if self.minimum else f"at most {self.maximum}"

    def allows(self, amount: int) -> bool:
        return (self.minimum or 0) <= amount <= (self.maximum or amount)

    def _in_words(self) -> str:
        if self.kind == "length":
            unit = str(self.unit).removesuffix("s" if (self.maximum or self.minimum) == 1 else "")
            return f"Write {self.bounds} {unit}" + (f" per {self.per}" if self.per else "")
        if self.kind == "keywords":
            parts = (("include", self.include), ("do not use", self.exclude))
            text = "; ".join(f"{verb} {quoted(phrases)}" for verb, phrases in parts if phrases)
            return text[0].upper() + text[1:]
        return _WORDINGS[self.kind].format(self.value)


def quoted(phrases: list[str]) -> str:
    return ", ".join(f'"{phrase}"' for phrase in phrases)
