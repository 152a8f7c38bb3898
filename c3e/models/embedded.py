"""`local:NAME_OR_PATH`: a chat model in this process. It loads when first asked something."""

import threading
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, convert_to_openai_messages
from langchain_core.outputs import ChatGeneration, ChatResult

from c3e.errors import ModelError, brief
from c3e.models.backend import SMALL_BELOW_BILLIONS, Backend, is_small
from c3e.models.hub import fetch, read_config
from c3e.models.request import Request

if TYPE_CHECKING:
    from c3e.models.decoding import Decoder

DEFAULT_WINDOW = 8192


class EmbeddedBackend(Backend):
    slow = True

    def __init__(self, checkpoint: str, window: int | None) -> None:
        self.name = f"local:{checkpoint}"
        self._checkpoint = checkpoint
        self._wanted_window = window or DEFAULT_WINDOW
        self._busy = threading.Lock()

    @cached_property
    def _folder(self) -> Path:
        return fetch(self._checkpoint)

    @cached_property
    def _decoder(self) -> "Decoder":
        from c3e.models.decoding import Decoder

        return Decoder(self._folder, self.name)

    @property
    def small(self) -> bool:
        if is_small(Path(self._checkpoint).name):  # known without a download
            return True
        weights = sum(file.stat().st_size for file in self._folder.glob("*.safetensors"))
        quantised = "quantization_config" in read_config(self._folder)
        return not quantised and 0 < weights / 2 < SMALL_BELOW_BILLIONS * 1e9

    @cached_property
    def window(self) -> int:
        trained: int = read_config(self._folder).get("max_position_embeddings", DEFAULT_WINDOW)
        return min(self._wanted_window, trained)

    def send(self, request: Request[Any]) -> AIMessage:
        model = _Embedded(backend=self, request=request, model_name=self._checkpoint)
        return model.invoke(list(request.messages), {"run_name": request.name})

    def complete(self, messages: list[dict[str, str]], request: Request[Any]) -> AIMessage:
        with self._busy:
            decoder = self._decoder
            try:
                reply = decoder.complete(messages, request.max_tokens, self.window, request.schema)
            except ModelError:
                raise
            except Exception as error:  # out of memory, or an architecture with no plain cache
                raise ModelError(
                    f"{self.name} failed: {brief(error)}; try another model"
                ) from error
        return AIMessage(
            reply.text,
            response_metadata={"finish_reason": "stop" if reply.finished else "length"},
            usage_metadata={
                "input_tokens": reply.input_tokens,
                "output_tokens": reply.output_tokens,
                "total_tokens": reply.input_tokens + reply.output_tokens,
            },
        )


class _Embedded(BaseChatModel):
    """Makes a call show in traces as any other chat model's does."""

    backend: Any
    request: Any
    model_name: str

    @property
    def _llm_type(self) -> str:
        return "c3e-embedded"

    def _generate(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **_: Any
    ) -> ChatResult:
        reply = self.backend.complete(convert_to_openai_messages(messages), self.request)
        return ChatResult(generations=[ChatGeneration(message=reply)])
