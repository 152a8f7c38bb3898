"""Give the MCP tool `c3e` an output schema, answers in JSON, and errors with their message.

The server's own answer is a Python repr, and for an error only the name of its class.
"""

import json
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from c3e.result import Result

TOOL = "c3e"


class Tool:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or scope["path"].rstrip("/") != "/mcp":
            return await self._app(scope, receive, send)
        body = await Request(scope, receive).body()
        match _parse(body):
            case {"method": "tools/list"}:
                start, reply = await self._ask(scope, body, receive)
                status = start["status"]
                _add_output_schema(reply)
            case {"id": number, "method": "tools/call", "params": {"name": name} as call} if (
                name == TOOL
            ):
                # As the same caller, so that the server's authentication applies.
                wait = {**scope, "path": "/runs/wait", "raw_path": b"/runs/wait"}
                start, output = await self._ask(wait, _run(call), receive)
                status = 200
                reply = {"jsonrpc": "2.0", "id": number, "result": _tool_result(output)}
            case _:
                return await self._app(scope, _replay(body, receive), send)
        answer = JSONResponse(reply, status)
        answer.raw_headers += [h for h in start["headers"] if h[0].startswith(b"access-control-")]
        return await answer(scope, receive, send)

    async def _ask(self, scope: Scope, body: bytes, receive: Receive) -> tuple[Message, Any]:
        """The start of the server's response, and its JSON."""
        messages: list[Message] = []

        async def collect(message: Message) -> None:
            messages.append(message)

        headers = [header for header in scope["headers"] if header[0] != b"content-length"]
        await self._app({**scope, "headers": headers}, _replay(body, receive), collect)
        return messages[0], _parse(b"".join(message.get("body", b"") for message in messages))


def _add_output_schema(reply: Any) -> None:
    match reply:
        case {"result": {"tools": tools}}:
            for tool in tools:
                if tool["name"] == TOOL:
                    tool["outputSchema"] = Result.model_json_schema()


def _run(call: dict[str, Any]) -> bytes:
    given = {"input": call.get("arguments") or {}, "context": call.get("context") or {}}
    return json.dumps({"assistant_id": TOOL, "on_disconnect": "cancel", **given}).encode()


def _tool_result(output: Any) -> dict[str, Any]:
    match output:
        case {"status": _, "error": error}:
            content = [{"type": "text", "text": json.dumps(output, ensure_ascii=False)}]
            return {"content": content, "structuredContent": output, "isError": bool(error)}
        case {"__error__": {"message": message}} | {"detail": message}:
            text = str(message)
        case _:
            text = "the run gave no result; see the server's log"
    return {"content": [{"type": "text", "text": text}], "isError": True}


def _parse(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return None


def _replay(body: bytes, receive: Receive) -> Receive:
    """The body once more, and then whatever the client does next."""
    pending: list[Message] = [{"type": "http.request", "body": body}]

    async def replayed() -> Message:
        return pending.pop() if pending else await receive()

    return replayed
