"""Who may use the server: holders of a token or, with none set, programs on this machine."""

import hmac
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from ipaddress import ip_address

from langgraph_sdk import Auth

from c3e.errors import InputError

LOCAL_USER = "local"
_TOKEN = re.compile(r"([\w.@-]+):([!-~]{16,})", re.ASCII)
_LOOPBACK_HOST = re.compile(r"(?:localhost|127\.0\.0\.1|\[::1])(?::\d+)?", re.IGNORECASE)
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")

Refusal = Auth.exceptions.HTTPException


@dataclass(frozen=True)
class Access:
    owners: Mapping[str, str] = field(repr=False)  # by token
    origins: frozenset[str]

    @staticmethod
    @cache
    def from_environment() -> "Access":
        owners: dict[str, str] = {}
        for entry in _listed("C3E_TOKENS"):
            if not (match := _TOKEN.fullmatch(entry)) or match[2] in owners:
                raise InputError(
                    "C3E_TOKENS must be NAME:TOKEN,NAME:TOKEN; give each name its own token of at "
                    "least 16 ASCII characters"
                )
            owners[match[2]] = match[1]
        origins = frozenset(origin.rstrip("/") for origin in _listed("C3E_ALLOWED_ORIGINS"))
        return Access(owners, origins)

    def refuse_foreign_page(self, headers: Mapping[str, str]) -> None:
        """CORS only stops a page from reading the answer; the run would still start."""
        origin, host = headers.get("origin"), headers.get("host", "")
        if origin is None:
            foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        else:
            foreign = origin not in {*self.origins, f"http://{host}", f"https://{host}"}
        if foreign:
            raise Refusal(403, "web pages may not use this server; see C3E_ALLOWED_ORIGINS")

    def identify(self, headers: Mapping[str, str], peer: str | None) -> str:
        """The caller's name. `headers` has lower-case keys; `peer` is the caller's address."""
        self.refuse_foreign_page(headers)
        if self.owners:
            return self._token_owner(headers.get("authorization", ""))
        # After DNS rebinding a page is same-origin and on loopback, but its Host is its own.
        by_local_name = _LOOPBACK_HOST.fullmatch(headers.get("host", ""))
        proxied = any(name in headers for name in _PROXY_HEADERS)
        if proxied or not (by_local_name and _is_loopback(peer)):
            raise Refusal(403, "the operator must set C3E_TOKENS to admit this caller")
        return LOCAL_USER

    def _token_owner(self, authorization: str) -> str:
        scheme, _, given = authorization.partition(" ")
        for token, owner in self.owners.items():
            if scheme.lower() == "bearer" and hmac.compare_digest(given.encode(), token.encode()):
                return owner
        raise Refusal(401, "send a token that this server accepts, as Authorization: Bearer TOKEN")


def _listed(name: str) -> list[str]:
    return [item.strip() for item in os.getenv(name, "").split(",") if item.strip()]


def _is_loopback(peer: str | None) -> bool:
    try:
        return ip_address((peer or "").removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False
