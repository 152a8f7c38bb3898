"""Load a checkpoint with Transformers, on the best device and in the fastest sound precision."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers

from c3e.errors import ModelError, brief
from c3e.models.packing import prepack

_DEVICE = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
_CPU_HAS_BFLOAT16 = torch.backends.mkldnn.is_available() and torch.cpu._is_avx512_bf16_supported()


@contextmanager
def quietly(name: str) -> Iterator[None]:
    """Hide Transformers' advice and progress bars, and name what fails."""
    logging = transformers.utils.logging
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    hook = logging.set_tqdm_hook(lambda bar, args, kwargs: bar(*args, **kwargs | {"disable": True}))
    try:
        yield
    except Exception as error:  # a damaged or foreign checkpoint can raise anything
        raise ModelError(f"cannot load {name}: {brief(error)}; name another checkpoint") from error
    finally:
        logging.set_verbosity(verbosity)
        logging.set_tqdm_hook(hook)


def load(kind: str, folder: Path, name: str, *, packed: bool = False) -> tuple[Any, Any]:
    """The tokenizer and the model, `kind` being a class such as AutoModelForCausalLM."""
    if _DEVICE.type == "cpu":
        half = _CPU_HAS_BFLOAT16
    else:
        half = _DEVICE.type != "cuda" or torch.cuda.is_bf16_supported()
    with quietly(name):
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        model = getattr(transformers, kind).from_pretrained(
            folder, dtype=torch.bfloat16 if half else "auto"
        )
        if packed and _DEVICE.type == "cpu":
            prepack(model, half)
        # Widened only now, packed weights are never all in memory at twice their size.
        return tokenizer, (model if half else model.float()).to(_DEVICE)


def convert(folder: Path, target: Path, name: str) -> None:
    """Write the checkpoint in CTranslate2's format, with 8-bit weights, and its tokenizer."""
    from ctranslate2.converters import TransformersConverter

    with quietly(name):
        TransformersConverter(str(folder)).convert(str(target), quantization="int8")
        tokenizer: Any = transformers.AutoTokenizer.from_pretrained(folder)
        tokenizer.backend_tokenizer.save(str(target / "tokenizer.json"))
