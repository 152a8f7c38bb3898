"""The scripted model of the experiments that time C3E's own work. It supports every claim."""

import json
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

from evals.scripted import Call, Raw, ScriptedServer, judge_by_words


class AgreeableServer(ScriptedServer):
    def __init__(self, latency: float) -> None:
        super().__init__(latency)
        self.arrivals: list[float] = []
        self.script("judge", _support_all)

    def answer(self, call: Call) -> Raw:
        self.arrivals.append(time.perf_counter())
        return super().answer(call)


@contextmanager
def agreeable_model(latency: float = 0) -> Iterator[AgreeableServer]:
    """Make it the default model and checker, of this process and of those that it starts."""
    with AgreeableServer(latency) as server:
        defaults = {"C3E_MODEL": "openai:scripted", "C3E_CHECKER": "llm"}
        with patch.dict(os.environ, defaults, **openai_variables(f"{server.url}/v1")):
            yield server


def openai_variables(url: str) -> dict[str, str]:
    return {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": "none"}


def batch_files(folder: Path, requests: Iterable[dict[str, Any]]) -> tuple[Path, Path]:
    """An input for `c3e batch`, and an output path with nothing to resume from."""
    rows, results = folder / "rows.jsonl", folder / "results.jsonl"
    rows.write_text("".join(json.dumps({"id": i, **r}) + "\n" for i, r in enumerate(requests)))
    results.unlink(missing_ok=True)
    return rows, results


def _support_all(call: Call) -> dict[str, Any]:
    support = {"verdict": "supported", "faulty_span": None, "error_type": None}
    return {"verdicts": [verdict | support for verdict in judge_by_words(call)["verdicts"]]}
