"""Answer MCP calls of the `c3e` tool with JSON, and with an error's message.

The server's own answer is a Python repr, and for an error only the name of its class.
"""

import json
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

TOOL = "c3e"


class ToolCalls:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or scope["path"].rstrip("/") != "/mcp":
            return await self._app(scope, receive, send)
        body = await Request(scope, receive).body()
        match _parse(body):
            case {"id": number, "method": "tools/call", "params": {"name": name} as call} if (
                name == TOOL
            ):
                result = _tool_result(await self._run(call, scope, receive))
                answer = JSONResponse({"jsonrpc": "2.0", "id": number, "result": result})
                return await answer(scope, receive, send)
        return await self._app(scope, _replay(body, receive), send)

    async def _run(self, call: dict[str, Any], scope: Scope, receive: Receive) -> Any:
        """Go through /runs/wait as the same caller, so that its authentication applies."""
        run = {"assistant_id": TOOL, "input": call.get("arguments") or {"source": ""}}
        body = json.dumps({**run, "context": call.get("context") or {}, "on_disconnect": "cancel"})
        headers = [header for header in scope["headers"] if header[0] != b"content-length"]
        inner = {**scope, "path": "/runs/wait", "raw_path": b"/runs/wait", "headers": headers}
        parts: list[bytes] = []

        async def collect(message: Message) -> None:
            parts.append(message.get("body", b""))

        await self._app(inner, _replay(body.encode(), receive), collect)
        return _parse(b"".join(parts))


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
