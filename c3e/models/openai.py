"""`openai:NAME`: OpenAI, or a compatible server at OPENAI_BASE_URL."""

from typing import Any
from urllib.parse import urlsplit

import openai
from langchain_core.messages import AIMessage
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from c3e.errors import InputError, ModelError
from c3e.models.backend import Backend, TransientError, http_failure, timed_out
from c3e.models.request import Request

DEFAULT_WINDOW = 32_768
_OFFICIAL_URL = "https://api.openai.com/v1"
_REASONING_ALLOWANCE = 8000


class OpenAIBackend(Backend):
    def __init__(
        self, model: str, url: str | None, key: str | None, window: int | None, timeout: float
    ) -> None:
        if not url and not key:
            raise InputError(
                f"openai:{model} needs a key; set OPENAI_API_KEY, or OPENAI_BASE_URL for a "
                "compatible server"
            )
        self.name = f"openai:{model}"
        self._host = urlsplit(url or _OFFICIAL_URL).netloc.rpartition("@")[2]
        self._window = window or DEFAULT_WINDOW
        self._timeout = timeout
        self._client = ChatOpenAI(
            model=model,
            base_url=url or _OFFICIAL_URL,  # explicit, so that LANGSMITH_GATEWAY reroutes nothing
            api_key=SecretStr(key or "none"),
            timeout=timeout,
            max_retries=0,
            disable_streaming=True,
            use_responses_api=False,
        )

    @property
    def window(self) -> int:
        return self._window

    def send(self, request: Request[Any]) -> AIMessage:
        try:
            reply = self._client.invoke(
                list(request.messages), {"run_name": request.name}, extra_body=self._body(request)
            )
        except openai.APITimeoutError:
            raise timed_out(self.name, self._timeout) from None
        except openai.APIConnectionError:
            raise TransientError(
                f"cannot reach {self._host} for {self.name}; start the server, or check "
                "OPENAI_BASE_URL and the network"
            ) from None
        except openai.APIStatusError as error:
            failure = http_failure(self.name, error.status_code, str(error.body), "OPENAI_API_KEY")
            wait = error.response.headers.get("retry-after", "")
            if isinstance(failure, TransientError) and wait.replace(".", "", 1).isdecimal():
                failure.retry_after = float(wait)
            raise failure from None
        except (ValueError, TypeError, LookupError, AttributeError):
            raise ModelError(
                f"{self._host} did not answer with a chat completion; check OPENAI_BASE_URL"
            ) from None
        self._refuse_cut_prompt(request, reply)
        return reply

    def _body(self, request: Request[Any]) -> dict[str, Any]:
        # These go in extra_body, which the client neither renames nor parses a reply for.
        body: dict[str, Any]
        if self._host.endswith((".openai.com", ".openai.azure.com")):
            body = {"max_completion_tokens": request.max_tokens + _REASONING_ALLOWANCE}
            body["store"] = False
        else:
            body = {"max_tokens": request.max_tokens}
        if self.small:  # any other may be a reasoning model, which rejects a temperature
            body["temperature"] = 0
        if request.schema:
            schema = {"name": "reply", "strict": True, "schema": request.wire_schema}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        return body

    def _refuse_cut_prompt(self, request: Request[Any], reply: AIMessage) -> None:
        """Ollama's /v1 drops the front of a long prompt and answers 200; only the count shows."""
        read = reply.usage_metadata["input_tokens"] if reply.usage_metadata else 0
        is_ollama = reply.response_metadata.get("system_fingerprint") == "fp_ollama"
        filled_window = is_ollama and read >= 2048 and read % 2048 == 0
        if filled_window or 256 <= read < len(request.text.split()):
            raise ModelError(
                f"{self.name} read only {read:,} tokens of a longer prompt; set the context "
                "window to the server's, or use ollama:NAME"
            )
