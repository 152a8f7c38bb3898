"""Summaries with every sentence traced to evidence and every instruction checked."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from c3e.api import acheck, asummarize, check, summarize
    from c3e.controls.control import Control
    from c3e.documents import load_document
    from c3e.errors import C3EError, InputError, ModelError
    from c3e.graph.build import build_graph
    from c3e.result import Result
    from c3e.settings import Settings
    from c3e.tool import summarize_tool

__all__ = [
    "C3EError",
    "Control",
    "InputError",
    "ModelError",
    "Result",
    "Settings",
    "acheck",
    "asummarize",
    "build_graph",
    "check",
    "load_document",
    "summarize",
    "summarize_tool",
]

# Lightest first: LangGraph takes a second to import, and `c3e --help` must not wait for it.
_MODULES = ("errors", "result", "settings", "documents", "controls.control", "api", "tool")


def __getattr__(name: str) -> Any:
    if name in __all__:
        for module in _MODULES:
            if found := getattr(import_module(f"c3e.{module}"), name, None):
                return found
    raise AttributeError(f"module 'c3e' has no attribute {name!r}")
