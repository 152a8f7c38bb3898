"""Lay out a model's weights for the CPU once, and not again at each token."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import torch

# PyTorch plans to drop its quantised operators; without this one, the weights stay as loaded.
_HAS_FLOAT16_KERNEL = hasattr(torch.ops.quantized, "linear_prepack_fp16")


def prepack(model: torch.nn.Module, bfloat16: bool) -> None:
    """Decoding takes half the time in bfloat16, and a quarter on an x86 CPU without it."""
    if bfloat16:
        _replace_linears(model, _BFloat16Linear)
    elif torch.backends.quantized.engine == "x86" and _HAS_FLOAT16_KERNEL:
        _replace_linears(model, _Float16Linear)


def _replace_linears(model: torch.nn.Module, packed: Callable[[Any], torch.nn.Module]) -> None:
    def replace(name: str) -> None:
        model.set_submodule(name, packed(model.get_submodule(name)))

    names = [name for name, module in model.named_modules() if type(module) is torch.nn.Linear]
    with ThreadPoolExecutor(torch.get_num_threads()) as pool:
        list(pool.map(replace, names))


class _BFloat16Linear(torch.nn.Module):
    def __init__(self, linear: torch.nn.Linear) -> None:
        super().__init__()
        self.packed = torch.ops.mkldnn._reorder_linear_weight(linear.weight.data, None)
        self.bias = linear.bias

    def forward(self, inputs: torch.Tensor) -> Any:
        return torch.ops.mkldnn._linear_pointwise(inputs, self.packed, self.bias, "none", [], "")


class _Float16Linear(torch.nn.Module):
    """Weights are stored in 16 bits; the arithmetic stays in 32."""

    def __init__(self, linear: torch.nn.Linear) -> None:
        super().__init__()
        bias = None if linear.bias is None else linear.bias.data.float()
        self.packed = torch.ops.quantized.linear_prepack_fp16(linear.weight.data.float(), bias)

    def forward(self, inputs: torch.Tensor) -> Any:
        return torch.ops.quantized.linear_dynamic_fp16(inputs, self.packed)
