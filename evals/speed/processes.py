"""Run commands as a user would, with tracing and telemetry off."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from c3e.errors import ModelError

C3E = (sys.executable, "-m", "c3e")
_NO_TELEMETRY = {
    "DEEPEVAL_DISABLE_DOTENV": "1",
    "DEEPEVAL_TELEMETRY_OPT_OUT": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "LANGGRAPH_CLI_NO_ANALYTICS": "1",
    "LANGGRAPH_NO_VERSION_CHECK": "true",
    "LANGSMITH_TRACING": "false",
    "RAGAS_DO_NOT_TRACK": "true",
}
_REPORTING = ("LANGSMITH_", "LANGCHAIN_", "OTEL_", "CONFIDENT_", "DEEPEVAL_")


class Finished(NamedTuple):
    seconds: float
    stdout: str
    stderr: str


def environment() -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if not name.startswith(_REPORTING)}
    return kept | _NO_TELEMETRY


def timed(*command: str | Path) -> Finished:
    """A command that broke is never timed. Status 1 is also C3E's for a summary that failed."""
    started = time.perf_counter()
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment())
    seconds = time.perf_counter() - started
    if done.returncode not in (0, 1) or "Traceback (most recent call last)" in done.stderr:
        said = done.stderr.strip().rpartition("\n")[2]
        raise ModelError(f"a timed command ended with status {done.returncode}: {said}")
    return Finished(seconds, done.stdout, done.stderr)
