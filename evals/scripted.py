"""A loopback server that speaks OpenAI's and Ollama's chat APIs from a script.

It is for tests and load benchmarks. No quality figure may come from it.
"""

import json
import re
import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

# A request is known by a field of its reply's schema.
_KINDS = {
    "verdicts": "judge",
    "acceptable": "second_opinion",
    "choose_points": "draft",
    "sentence": "repair",
    "plan_changes": "ControllerCoT",
    "trace_claims": "CriticCoT",
    "verify_instructions": "IntegratedCoT",
    "locate_errors": "EditorCoT",
}


@dataclass
class Call:
    body: dict[str, Any]
    headers: dict[str, str]

    @property
    def schema(self) -> dict[str, Any]:
        wrapper = self.body.get("response_format", {}).get("json_schema", {})
        return dict(wrapper.get("schema") or self.body.get("format") or {})

    @property
    def kind(self) -> str:
        """A name from `_KINDS`, else the schema's first field, else "text"."""
        fields = list(self.schema.get("properties", ["text"]))
        return next((kind for name, kind in _KINDS.items() if name in fields), fields[0])

    @property
    def prompt(self) -> str:
        return str(self.body["messages"][-1]["content"])

    def section(self, tag: str) -> str:
        return self.prompt.partition(f"<{tag}>\n")[2].partition(f"\n</{tag}>")[0]


@dataclass
class Raw:
    """A reply with more to it than content: a status, an early stop, a delay."""

    content: Any = ""
    finish: str = "stop"
    status: int = 200
    delay: float = 0
    headers: dict[str, str] = field(default_factory=dict)
    refusal: str | None = None
    prompt_tokens: int | None = None


def judge_by_words(call: Call) -> dict[str, Any]:
    """Support a claim when the source holds all its longer words, citing the nearest sentence."""
    source = {
        int(number): set(re.findall(r"\w{4,}", text.lower()))
        for number, text in re.findall(r"^\[(\d+)] (.*)", call.section("source"), re.MULTILINE)
    }
    verdicts = []
    for number, claim in re.findall(r"^(\d+)\. (.*)", call.section("summary"), re.MULTILINE):
        words = set(re.findall(r"\w{4,}", re.sub(r"^\(following: .*?\)", "", claim).lower()))
        missing = sorted(words.difference(*source.values()))
        overlap = {key: len(words & known) for key, known in source.items()}
        verdicts.append(
            {
                "claim": int(number),
                "evidence": [max(overlap, key=overlap.__getitem__)],
                "reason": f"JUDGE: missing {missing}" if missing else "JUDGE: stated",
                "verdict": "unsupported" if missing else "supported",
                "faulty_span": missing[0] if missing else None,
                "error_type": "out_of_article" if missing else None,
            }
        )
    return {"verdicts": verdicts}


def _plain_reply(call: Call) -> Any:
    """Approve, or hand the text back; with no summary to hand back, the source's first sentence."""
    if call.kind == "judge":
        return judge_by_words(call)
    text = call.section("summary") or re.split(r"(?<=\.)\s", call.section("source"))[0]
    if not call.schema:
        return text
    blanks: dict[Any, Any] = {"array": [], "boolean": False, "integer": 5}
    return {
        name: text if name in ("summary", "sentence") else blanks.get(spec.get("type"), name)
        for name, spec in call.schema["properties"].items()
    }


class ScriptedServer(ThreadingHTTPServer):
    """`script(kind, *replies)` queues replies: text, JSON values, `Raw`s, or functions of the
    `Call`. The last one repeats. A kind with no script gets a plain, agreeable reply."""

    request_queue_size = 256
    block_on_close = False

    def __init__(self, latency: float = 0, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.latency = latency
        self.calls: list[Call] = []
        self.card: dict[str, Any] = {
            "details": {"parameter_size": "70B"},
            "model_info": {"llama.context_length": 8192},
        }
        self.closing = threading.Event()
        self._scripts: dict[str, list[Any]] = defaultdict(list)

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.closing.set()
        self.shutdown()
        self.server_close()

    @property
    def kinds(self) -> list[str]:
        return [call.kind for call in self.calls]

    def script(self, kind: str, *replies: Any | Callable[[Call], Any]) -> None:
        self._scripts[kind] = list(replies)

    def answer(self, call: Call) -> Raw:
        self.calls.append(call)
        queue = self._scripts[call.kind] or [_plain_reply]
        reply = queue.pop(0) if len(queue) > 1 else queue[0]
        reply = reply(call) if callable(reply) else reply
        return reply if isinstance(reply, Raw) else Raw(reply)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: ScriptedServer

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/api/show":
            card = self.server.card
            self._send(Raw(status=200 if card else 404), card or {"error": "model not found"})
            return
        call = Call(body, {name.lower(): value for name, value in self.headers.items()})
        reply = self.server.answer(call)
        self.server.closing.wait(reply.delay or self.server.latency)
        if reply.status != 200:
            self._send(reply, {"error": reply.content})
            return
        text = reply.content if isinstance(reply.content, str) else json.dumps(reply.content)
        read = reply.prompt_tokens or sum(len(m["content"]) for m in body["messages"]) // 3
        message = {"role": "assistant", "content": text, "refusal": reply.refusal}
        if self.path == "/api/chat":
            ending = {"done": bool(reply.finish), "done_reason": reply.finish or None}
            counts = {"prompt_eval_count": read, "eval_count": len(text) // 3}
            self._send(reply, {"model": body["model"], "message": message, **ending, **counts})
        else:
            choice = {"index": 0, "message": message, "finish_reason": reply.finish}
            usage = {"prompt_tokens": read, "completion_tokens": len(text) // 3}
            usage["total_tokens"] = sum(usage.values())
            self._send(reply, {"model": body["model"], "choices": [choice], "usage": usage})

    def _send(self, reply: Raw, payload: dict[str, Any]) -> None:
        data = json.dumps(payload).encode()
        with suppress(ConnectionError):  # the client may have timed out
            self.send_response(reply.status)
            headers = {"Content-Type": "application/json", "Content-Length": str(len(data))}
            for name, value in (headers | reply.headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, format: str, *args: Any) -> None:
        pass
