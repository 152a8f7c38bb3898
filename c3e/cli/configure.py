"""From options to `Settings`, and the check of output paths that comes before any work."""

import json
import os
import re
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from c3e.documents.decode import open_text
from c3e.documents.load import reading
from c3e.errors import InputError
from c3e.settings import Settings


def given_settings(arguments: Namespace) -> dict[str, Any]:
    """The fields of `Settings` that the command line sets."""
    values = {name: getattr(arguments, name, None) for name in Settings.model_fields}
    return {name: value for name, value in values.items() if value is not None}


def read_settings(arguments: Namespace) -> Settings:
    values = given_settings(arguments)
    if arguments.calibration:
        if arguments.preset != "paper":
            raise InputError("--calibration is only used by the paper preset; add --preset paper")
        values["calibration"] = _read_calibration(arguments.calibration)
    try:
        return Settings(**values)
    except InputError as error:
        # The message names each bad field as Python spells it.
        message = re.sub(r"(^|; )(\w+)(?=:|\.\d)", lambda m: m[1] + option_for(m[2]), str(error))
        raise InputError(message) from None


def option_for(field: str) -> str:
    return "--" + field.replace("_", "-")


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[str | Path | None]) -> None:
    """Refuse a path that cannot be written, or that is an input or another output."""
    # The last two are whatever the shell has redirected standard input and output to.
    taken = [Path(path) for path in (*inputs, "/dev/stdin", "/dev/stdout") if path and path != "-"]
    for path in filter(None, outputs):
        with writing(path):
            if any(_is_same(path, other) for other in taken):
                raise InputError(f"{path} is already used by this command; choose another name")
            existed = path.exists()
            if existed and not path.is_file():
                raise InputError(f"cannot write {path}: it is not a file; give a file's path")
            path.open("ab").close()
            if not existed:
                path.resolve().unlink()
        taken.append(path)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise InputError(f"cannot write {path}: {cause}; choose another place") from None


def write_report(path: Path, page: str) -> None:
    with writing(path):
        path.write_text(page, encoding="utf-8", errors="replace")


def _is_same(path: Path, other: Path) -> bool:
    if path.exists() and other.exists():
        return path.samefile(other)
    return os.path.realpath(path) == os.path.realpath(other)


def _read_calibration(path: Path) -> Any:
    with reading(path), path.open("rb") as raw, open_text(raw) as file:
        text = file.read().strip()
        try:
            if text.startswith("["):
                examples = json.loads(text)
            else:
                examples = [json.loads(line) for line in text.split("\n") if line.strip()]
        except json.JSONDecodeError:
            examples = []
        if not examples:
            raise InputError(
                "give a JSON list or JSON lines of source, summary, factuality and explanation"
            )
        return examples
