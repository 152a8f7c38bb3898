"""What an operator sets once, and the part of it that a single run may override."""

import os
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from c3e.errors import InputError
from c3e.result import Role

DEFAULT_MODEL = "local:HuggingFaceTB/SmolLM2-1.7B-Instruct"
DEFAULT_CHECKER = "local:google/flan-t5-large"
MAX_ROUNDS = 5
# Any other value hides text: a misspelt "yes" must not leak it.
_OFF = ("", "0", "false", "no", "off")

Preset = Literal["grounded", "paper"]


class Calibration(BaseModel):
    """A scored summary that shows the `paper` Critic what the scale means."""

    source: str
    summary: str
    factuality: int = Field(ge=1, le=5)
    explanation: str


class Options(BaseModel):
    """The settings that travel in a run's state, and that a run's context may override."""

    model_config = ConfigDict(frozen=True, extra="forbid", validate_default=True)

    preset: Preset = Field(default="grounded", description="How to criticise and edit.")
    max_rounds: int = Field(
        default=MAX_ROUNDS, ge=0, le=MAX_ROUNDS, description="The most Editor passes."
    )
    min_factuality: int = Field(default=5, ge=1, le=5, description="The factuality that passes.")
    min_adherence: int = Field(default=4, ge=1, le=5, description="The adherence that passes.")
    check_only: bool = Field(default=False, description="Judge the draft and change nothing.")


class Settings(Options):
    """A model is a spec (`openai:NAME`, `ollama:NAME`, `local:NAME_OR_PATH`) or a chat model."""

    model: Any = Field(default_factory=lambda: os.getenv("C3E_MODEL") or DEFAULT_MODEL)
    controller_model: Any = None
    critic_model: Any = None
    editor_model: Any = None
    allowed_models: tuple[str, ...] = Field(
        default=(), description="Specs that a run's context may name as its `model`."
    )
    checker: str = Field(default_factory=lambda: os.getenv("C3E_CHECKER") or "auto")
    context_window: int | None = Field(default=None, ge=1024, description="In tokens.")
    timeout: float = Field(default=300, gt=0, description="Seconds to wait for a model server.")
    calibration: tuple[Calibration, ...] | None = None
    use_controller: bool = Field(
        default=True, description="False sends the draft straight to the Critic: an ablation."
    )
    chain_of_thought: bool = Field(
        default=True, description="False asks the `paper` roles for answers only: an ablation."
    )
    hide_text: bool = Field(
        default_factory=lambda: os.getenv("C3E_HIDE_TEXT", "").strip().lower() not in _OFF,
        description="Keep all text out of traces.",
    )

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**{name: value for name, value in values.items() if value is not None})
        except ValidationError as error:
            raise InputError.from_validation(error) from None

    @classmethod
    def from_environment(cls) -> Self:
        """A server's settings: each field from C3E_FIELD, with commas between allowed models."""
        names = cls.model_fields.keys() - {"calibration", "hide_text"}
        given = {name: os.getenv(f"C3E_{name.upper()}", "").strip() for name in names}
        allowed = [spec.strip() for spec in given.pop("allowed_models").split(",") if spec.strip()]
        return cls(**{name: text for name, text in given.items() if text}, allowed_models=allowed)

    @property
    def choices(self) -> list[str]:
        """The specs that a run may name as its model."""
        default = [self.model] if isinstance(self.model, str) else []
        return list(dict.fromkeys([*default, *self.allowed_models]))

    @property
    def options(self) -> dict[str, Any]:
        return self.model_dump(include=set(Options.model_fields))

    def model_for(self, role: Role) -> Any:
        return getattr(self, f"{role}_model") or self.model

    @field_validator("model", "controller_model", "critic_model", "editor_model")
    @classmethod
    def _is_a_model(cls, model: Any) -> Any:
        if isinstance(model, str):
            backend, _, name = model.partition(":")
            if backend not in ("openai", "ollama", "local") or not name.strip():
                raise ValueError(
                    f"unknown model {model!r}; use openai:NAME, ollama:NAME or local:NAME_OR_PATH"
                )
        elif model is not None and not hasattr(model, "invoke"):
            raise ValueError("give a spec such as ollama:NAME, or a LangChain chat model")
        return model

    @field_validator("allowed_models")
    @classmethod
    def _are_models(cls, specs: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(cls._is_a_model, specs))

    @field_validator("checker")
    @classmethod
    def _is_a_checker(cls, checker: str) -> str:
        if checker not in ("auto", "llm") and not (checker.startswith("local:") and checker[6:]):
            raise ValueError(f"unknown checker {checker!r}; use auto, llm or local:NAME_OR_PATH")
        return checker
