"""`ollama:NAME`: an Ollama server at OLLAMA_HOST."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import httpx
import ollama
from langchain_core.messages import AIMessage
from langchain_ollama import ChatOllama

from c3e.errors import ModelError
from c3e.models.backend import Backend, TransientError, http_failure, is_small, timed_out
from c3e.models.request import Request, estimate_tokens

DEFAULT_WINDOW = 8192
_THINKING_ALLOWANCE = 4000


class OllamaBackend(Backend):
    def __init__(self, model: str, host: str | None, window: int | None, timeout: float) -> None:
        self.name = f"ollama:{model}"
        self._model, self._host, self._timeout = model, host, timeout
        self._wanted_window = window or DEFAULT_WINDOW
        self._client = ChatOllama(
            model=model,
            base_url=host,
            disable_streaming=True,
            client_kwargs={"timeout": timeout},
            sync_client_kwargs={"event_hooks": {"request": [_forbid_truncation]}},
        )

    @cached_property
    def _card(self) -> ollama.ShowResponse:
        with self._named_failures():
            return ollama.Client(self._host, timeout=self._timeout).show(self._model)

    @property
    def small(self) -> bool:
        details = self._card.details
        return is_small((details and details.parameter_size) or self.name)

    @property
    def window(self) -> int:
        # Ollama silently clamps num_ctx to the trained length.
        info = self._card.modelinfo or {}
        trained = [int(value) for key, value in info.items() if key.endswith(".context_length")]
        return min([self._wanted_window, *trained])

    def send(self, request: Request[Any]) -> AIMessage:
        # Thinking stays on: before 0.31.2, turning it off makes some models ignore `format`.
        thinks = "thinking" in (self._card.capabilities or ())
        cap = request.max_tokens + thinks * _THINKING_ALLOWANCE
        options = {
            "num_ctx": self.window,
            "num_predict": min(cap, self.window - estimate_tokens(request.text)),
            "temperature": 0,
            "repeat_penalty": 1.0,
        }
        with self._named_failures():
            reply = self._client.invoke(
                list(request.messages),
                {"run_name": request.name},
                options=options,
                format=request.wire_schema,
            )
        if reply.response_metadata.get("done_reason") != "stop":
            reply.response_metadata["done"] = False
        return reply

    @contextmanager
    def _named_failures(self) -> Iterator[None]:
        try:
            yield
        except httpx.TimeoutException:
            raise timed_out(self.name, self._timeout) from None
        except (httpx.TransportError, ConnectionError):
            raise TransientError(
                f"cannot reach Ollama for {self.name}; run `ollama serve`, or check OLLAMA_HOST"
            ) from None
        except ollama.ResponseError as error:
            if error.status_code == 404:
                raise ModelError(
                    f"Ollama has no model {self._model!r}; run `ollama pull {self._model}`"
                ) from None
            raise http_failure(self.name, error.status_code, str(error.error)) from None
        except ValueError:
            raise ModelError(
                f"the server for {self.name} did not answer as Ollama does; check OLLAMA_HOST"
            ) from None


def _forbid_truncation(request: httpx.Request) -> None:
    """By default Ollama drops the front of a long prompt, and ChatOllama has no way to say no."""
    body = json.dumps({**json.loads(request.content), "truncate": False, "shift": False}).encode()
    request.stream = httpx.ByteStream(body)
    request.headers["Content-Length"] = str(len(body))
