"""The server's authentication, and the rule that each caller sees only their own threads."""

from typing import Any

from langgraph_sdk import Auth

from c3e.server.access import Access

auth = Auth()


@auth.authenticate
async def authenticate(
    headers: dict[Any, Any], scope: dict[str, Any] | None = None
) -> Auth.types.MinimalUserDict:
    """Aegra passes no scope, so there nobody counts as local and a token is always needed."""
    text = {_text(name).lower(): _text(value) for name, value in headers.items()}
    peer, _ = (scope and scope.get("client")) or (None, None)
    return {"identity": Access.from_environment().identify(text, peer)}


@auth.on
async def own_only(ctx: Auth.types.AuthContext, value: Any) -> Any:
    if not Access.from_environment().owners:
        return True
    if ctx.resource == "assistants":
        # Everyone shares the assistant, so nobody may change its context or take its name.
        return ctx.action in ("read", "search")
    if ctx.resource == "store":
        return False
    owner = {"owner": ctx.user.identity}
    if value.get("metadata") is None:
        value["metadata"] = {}
    value["metadata"].update(owner)
    return owner


def _text(value: str | bytes) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else value
