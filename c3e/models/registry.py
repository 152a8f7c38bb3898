"""From a spec to a model. Each is made once per process, and imports only its own client."""

import os
import threading
from functools import lru_cache
from importlib.util import find_spec
from typing import Any

from c3e.errors import InputError
from c3e.models.backend import Backend
from c3e.models.supplied import SuppliedBackend

INSTALL_LOCAL = "install the local extra (pip install '.[local]' in C3E's folder)"
_LOCAL_PACKAGES = ("torch", "transformers", "ctranslate2", "llguidance")
_ENVIRONMENT = ("OPENAI_BASE_URL", "OPENAI_API_KEY", "OLLAMA_HOST")
_opening = threading.Lock()


def has_local_extra() -> bool:
    return all(find_spec(package) for package in _LOCAL_PACKAGES)


def open_backend(model: Any, window: int | None, timeout: float) -> Backend:
    """Cheap: nothing is downloaded or loaded until the model is asked something."""
    if not isinstance(model, str):
        return SuppliedBackend(model, window)
    with _opening:
        return _open(model, window, timeout, *(os.getenv(name) or None for name in _ENVIRONMENT))


@lru_cache(maxsize=32)
def _open(
    spec: str,
    window: int | None,
    timeout: float,
    openai_url: str | None,
    openai_key: str | None,
    ollama_host: str | None,
) -> Backend:
    kind, _, name = spec.partition(":")
    if kind == "openai":
        from c3e.models.openai import OpenAIBackend

        return OpenAIBackend(name, openai_url, openai_key, window, timeout)
    if kind == "ollama":
        from c3e.models.ollama import OllamaBackend

        return OllamaBackend(name, ollama_host, window, timeout)
    if not has_local_extra():
        raise InputError(f"{spec} cannot run; {INSTALL_LOCAL}, or use openai:NAME or ollama:NAME")
    from c3e.models.embedded import EmbeddedBackend

    return EmbeddedBackend(name, window)
