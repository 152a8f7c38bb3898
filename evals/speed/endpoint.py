"""One OpenAI-style endpoint on loopback, which counts every client's calls and tokens alike."""

import json
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

import httpx

from c3e.errors import InputError, ModelError
from c3e.models.embedded import EmbeddedBackend
from c3e.models.request import Request
from c3e.result import Usage

# For a client that sets no limit, since a small model can repeat itself for ever.
_MOST_TOKENS = 1024

Json = dict[str, Any]
Answer = Callable[[Json], tuple[int, Json]]


class Endpoint(HTTPServer):
    """Serves one request at a time. `spent` is the reader's to reset."""

    def __init__(self, answer: Answer) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.answer = answer
        self.spent = Usage()


@contextmanager
def serve(model: str) -> Iterator[Endpoint]:
    """`local:NAME_OR_PATH` runs here; `openai:NAME` is passed on to OPENAI_BASE_URL."""
    kind, _, name = model.partition(":")
    url = os.getenv("OPENAI_BASE_URL")
    if not name or not (kind == "local" or (kind == "openai" and url)):
        raise InputError("--model: use local:NAME_OR_PATH, or openai:NAME with OPENAI_BASE_URL set")
    with Endpoint(_embedded(name) if kind == "local" else _passed_on(str(url))) as endpoint:
        threading.Thread(target=endpoint.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield endpoint
        finally:
            endpoint.shutdown()


def _passed_on(url: str) -> Answer:
    key = os.getenv("OPENAI_API_KEY") or "none"
    client = httpx.Client(base_url=url, headers={"Authorization": f"Bearer {key}"}, timeout=600)

    def answer(body: Json) -> tuple[int, Json]:
        response = client.post("chat/completions", json=body)
        return response.status_code, response.json()

    return answer


def _embedded(checkpoint: str) -> Answer:
    backend = EmbeddedBackend(checkpoint, None)

    def answer(body: Json) -> tuple[int, Json]:
        messages = [{"role": m["role"], "content": _text(m["content"])} for m in body["messages"]]
        most = body.get("max_tokens") or body.get("max_completion_tokens") or _MOST_TOKENS
        schema = body.get("response_format", {}).get("json_schema", {}).get("schema")
        reply = backend.complete(messages, Request("reply", (), str, most, schema))
        tokens = reply.usage_metadata
        assert tokens
        message = {"role": "assistant", "content": reply.text}
        return 200, {
            "model": checkpoint,
            "choices": [{"index": 0, "message": message, **reply.response_metadata}],
            "usage": {
                "prompt_tokens": tokens["input_tokens"],
                "completion_tokens": tokens["output_tokens"],
                "total_tokens": tokens["total_tokens"],
            },
        }

    return answer


def _text(content: str | list[Json]) -> str:
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


class _Handler(BaseHTTPRequestHandler):
    server: Endpoint

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        try:
            status, reply = self.server.answer(body)
        except (InputError, ModelError, httpx.HTTPError, json.JSONDecodeError) as error:
            status, reply = 502, {"error": {"message": str(error)}}
        if usage := reply.get("usage"):
            self.server.spent += Usage(
                calls=1,
                input_tokens=usage["prompt_tokens"],
                output_tokens=usage["completion_tokens"],
            )
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, format: str, *args: Any) -> None:
        pass
