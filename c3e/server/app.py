"""What LangGraph's server puts in front of its own routes."""

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from c3e.server.access import Access, Refusal
from c3e.server.mcp import Tool


class Guard:
    """The server's authentication leaves preflights, /docs, /info and /metrics open to all."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        # Only the server's calls to itself have this root path; no request can set it.
        if scope["type"] != "lifespan" and not scope.get("root_path", "").startswith("/noauth"):
            try:
                _admit(HTTPConnection(scope))
            except Refusal as refusal:
                refused = JSONResponse({"detail": refusal.detail}, refusal.status_code)
                answer = refused if scope["type"] == "http" else WebSocketClose()
        await answer(scope, receive, send)


def _admit(request: HTTPConnection) -> None:
    access = Access.from_environment()
    # Neither a preflight nor a health probe carries a token.
    if request.scope.get("method") == "OPTIONS" or request.scope["path"] == "/ok":
        access.refuse_foreign_page(request.headers)
    else:
        access.identify(request.headers, request.client.host if request.client else None)


app = Starlette(middleware=[Middleware(Guard), Middleware(Tool)])
