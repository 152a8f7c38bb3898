"""BERTScore F1 (Zhang et al., 2020), without idf weights or rescaling.

The bert-score package gives other figures under transformers 5, which ignores the argument by
which that package asks for a space before the first word.
"""

from functools import cache, lru_cache
from typing import Any

import numpy as np

from c3e.errors import InputError, ModelError
from c3e.models.registry import INSTALL_LOCAL
from evals.measures.bootstrap import Values

# The layer that bert-score reads from each model.
LAYERS = {"FacebookAI/roberta-base": 10, "FacebookAI/roberta-large": 17}


def bertscore(summary: str, reference: str, model: str) -> float:
    if not (summary.strip() and reference.strip()):
        return 0.0
    return greedy_f1(_embed(summary, model), _embed(reference, model))


def greedy_f1(summary: Values, reference: Values) -> float:
    """Of token vectors. The start and end tokens can be matched, but are not themselves scored."""
    ours, theirs = (v / np.linalg.norm(v, axis=1, keepdims=True) for v in (summary, reference))
    cosines = ours @ theirs.T
    precision, recall = (cosines.max(axis=axis)[1:-1].mean() for axis in (1, 0))
    return float(2 * precision * recall / (precision + recall))


@cache
def load_encoder(model: str) -> tuple[Any, Any]:
    try:
        from transformers import AutoModel, AutoTokenizer

        encoder = AutoModel.from_pretrained(model).requires_grad_(False)
        return AutoTokenizer.from_pretrained(model), encoder
    except ImportError:
        raise InputError(f"BERTScore cannot run; {INSTALL_LOCAL}") from None
    except OSError:
        raise ModelError(f"cannot load {model} for BERTScore; check the network") from None


@lru_cache(maxsize=256)
def _embed(text: str, model: str) -> Values:
    tokenizer, encoder = load_encoder(model)
    tokens = tokenizer(f" {text.strip()}", truncation=True, return_tensors="pt")
    return np.asarray(encoder(**tokens, output_hidden_states=True).hidden_states[LAYERS[model]][0])
