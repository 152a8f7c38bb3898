"""Where rows run: through a graph in this process, or on a LangGraph server."""

import os
from functools import partial
from typing import Any

import httpx
from pydantic import ValidationError

from c3e.batch.workers import Runner
from c3e.errors import AccessError, C3EError, InputError, ModelError
from c3e.result import Result
from c3e.settings import Settings

ASSISTANT = "c3e"
_ERRORS: dict[str, type[C3EError]] = {"InputError": InputError, "AccessError": AccessError}


def local_runner(settings: Settings, instructions: list[str]) -> Runner:
    from langsmith import tracing_context

    from c3e.api import run_graph
    from c3e.graph.build import build_graph

    graph = build_graph(settings)
    # Intake refuses unusable models and instructions. Better to hear that once than on every row.
    trial = {"source": "Ready.", "draft": "Ready.", "instructions": instructions}
    with tracing_context(enabled=False):
        graph.invoke(trial, interrupt_after=["intake"])
    return partial(run_graph, graph)


class ServerRunner:
    """Each row is one run with no thread, which is cancelled if this process dies."""

    def __init__(self, url: str, context: dict[str, Any], timeout: float) -> None:
        from langgraph_sdk import get_sync_client

        try:
            address = httpx.URL(url)
        except httpx.InvalidURL:
            address = httpx.URL()
        if address.scheme not in ("http", "https") or not address.host:
            raise InputError("--server needs a URL such as http://127.0.0.1:2024")
        token = os.getenv("C3E_SERVER_TOKEN", "").strip()
        if not (token.isascii() and token.isprintable()):
            raise InputError("C3E_SERVER_TOKEN is not one line of ASCII; set it again")
        self._name = f"the server at {address.netloc.decode()}"
        self._context = context
        self._client = get_sync_client(
            url=url,
            api_key=None,  # By default a LangSmith key in the environment is sent along.
            headers={"Authorization": f"Bearer {token}"} if token else None,
            timeout=(5, timeout, timeout, timeout),
        )

    def __call__(self, request: dict[str, Any]) -> Result:
        from c3e.api import to_result

        output = self._wait(request)
        if isinstance(output, dict) and isinstance(failure := output.get("__error__"), dict):
            raise _ERRORS.get(str(failure.get("error")), ModelError)(
                f"{self._name} says: {failure.get('message')}"
            )
        try:
            return to_result(output)
        except ValidationError:
            raise ModelError(f"{self._name} gave no C3E result; see its log") from None

    def _wait(self, request: dict[str, Any]) -> Any:
        try:
            return self._client.runs.wait(
                None,
                ASSISTANT,
                input=request,
                context=self._context,
                on_disconnect="cancel",
                raise_error=False,
            )
        except httpx.HTTPStatusError as error:
            raise self._refusal(error.response.status_code) from None
        except (httpx.ConnectError, httpx.ConnectTimeout):
            raise AccessError(f"cannot reach {self._name}; start it, or correct --server") from None
        except httpx.TimeoutException:
            raise ModelError(f"{self._name} did not answer in time; raise --timeout") from None
        except (httpx.HTTPError, ValueError):
            raise ModelError(f"{self._name} gave a broken reply; see its log") from None

    def _refusal(self, status: int) -> ModelError:
        """An `AccessError` where every other row would be refused too."""
        said = f"{self._name} answered {status}"
        if status in (401, 403):
            return AccessError(f"{said}; set C3E_SERVER_TOKEN to a token that it accepts")
        if status in (404, 405) or status < 400:
            return AccessError(f"{said}; give the URL of a server with a graph named {ASSISTANT}")
        return ModelError(f"{said}; see its log")
