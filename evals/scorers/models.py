"""The scorers' checkpoints, each loaded once."""

from functools import cache
from typing import Any

from c3e.errors import InputError
from c3e.models.hub import fetch
from c3e.models.registry import INSTALL_LOCAL, has_local_extra


@cache
def open_model(kind: str, name: str) -> tuple[Any, Any]:
    if not has_local_extra():
        raise InputError(f"{name} cannot run; {INSTALL_LOCAL}")
    from c3e.models.loading import load

    tokenizer, model = load(f"AutoModel{kind}", fetch(name), name)
    return tokenizer, model.requires_grad_(False)


def read_pairs(kind: str, name: str, pairs: list[tuple[str, str]]) -> tuple[Any, Any]:
    """The encoded pairs and the model's output. The longer text is cut to fit 512 tokens."""
    tokenizer, model = open_model(kind, name)
    encoded = tokenizer(pairs, truncation=True, max_length=512, padding=True, return_tensors="pt")
    return encoded, model(**encoded.to(model.device))
