import copy

import pytest
import torch

from c3e.models import loading
from c3e.models.packing import prepack


@pytest.mark.parametrize("bfloat16", sorted({False, loading._CPU_HAS_BFLOAT16}))
def test_packed_weights_compute_the_same(bfloat16):
    torch.manual_seed(0)
    inner = torch.nn.Sequential(torch.nn.Linear(64, 48, bias=False), torch.nn.ReLU())
    plain = torch.nn.Sequential(inner, torch.nn.Linear(48, 33)).bfloat16()
    packed = copy.deepcopy(plain)
    prepack(packed, bfloat16)
    dtype = torch.bfloat16 if bfloat16 else torch.float32
    inputs = torch.randn(1, 11, 64, dtype=dtype)
    with torch.inference_mode():
        expected, got = plain.to(dtype)(inputs), packed.to(dtype)(inputs)
    assert torch.allclose(got, expected, atol=1e-2 if bfloat16 else 1e-5)
