"""Find a checkpoint: a folder, the local cache, or a download from the Hugging Face hub."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from c3e.errors import InputError, ModelError

_SMALL_FILES = ["*.json", "*.jinja", "*.model", "*.txt"]
_WEIGHTS = ("*.safetensors", "pytorch_model*.bin")


def fetch(name: str) -> Path:
    """The checkpoint's folder. Once it has been fetched, the network is not touched."""
    if (folder := Path(name).expanduser()).is_dir():
        if not (folder / "config.json").is_file():
            raise InputError(f"{name} has no config.json; name a Transformers checkpoint's folder")
        return folder
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import HFValidationError, LocalEntryNotFoundError

    try:
        for offline in (True, False):
            for weights in _WEIGHTS:
                with suppress(*([LocalEntryNotFoundError] if offline else [])):
                    path = snapshot_download(
                        name,
                        allow_patterns=[*_SMALL_FILES, weights],
                        ignore_patterns=["*/*"],
                        local_files_only=offline,
                    )
                    if any(Path(path).glob(weights)) and Path(path, "config.json").exists():
                        return Path(path)
    except HFValidationError:
        raise InputError(
            f"local:{name} is neither a folder nor a hub name (owner/model); correct it"
        ) from None
    except OSError as error:
        raise ModelError(
            f"cannot fetch {name} from the Hugging Face hub ({type(error).__name__}); check the "
            "name, the network and the free disk space"
        ) from None
    raise ModelError(f"{name} holds no Transformers weights; name another checkpoint")


def read_config(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = json.loads((folder / "config.json").read_bytes())
    return {**config, **config.get("text_config", {})}
