"""A LangChain chat model that the caller built. Its own timeouts and retries apply."""

from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langgraph.errors import GraphBubbleUp

from c3e.errors import ModelError, brief
from c3e.models.backend import Backend, http_failure
from c3e.models.request import Request

DEFAULT_WINDOW = 32_768
_OLLAMA_DEFAULT_WINDOW = 4096


class SuppliedBackend(Backend):
    def __init__(self, model: BaseChatModel, window: int | None) -> None:
        label = getattr(model, "model_name", None) or getattr(model, "model", None)
        self.name = type(model).__name__ + (f":{label}" if isinstance(label, str) else "")
        self._model = model
        self._window = window
        if isinstance(model, BaseChatModel):
            # A parent's `messages` stream would otherwise hide a reply that ends early.
            self._model = model.model_copy(update={"disable_streaming": True})

    @property
    def window(self) -> int:
        if hasattr(self._model, "num_ctx"):  # Ollama would cut a longer prompt silently
            return int(self._model.num_ctx or _OLLAMA_DEFAULT_WINDOW)
        profile = getattr(self._model, "profile", None) or {}
        return self._window or min(DEFAULT_WINDOW, profile.get("max_input_tokens", DEFAULT_WINDOW))

    def send(self, request: Request[Any]) -> AIMessage:
        try:
            return self._model.invoke(list(request.messages), {"run_name": request.name})
        except GraphBubbleUp:
            raise
        except Exception as error:  # each provider has its own tree of errors
            if isinstance(status := getattr(error, "status_code", None), int):
                raise http_failure(self.name, status, str(error)) from error
            raise ModelError(
                f"{self.name} failed: {type(error).__name__}: {brief(error)}; check its settings"
            ) from error
