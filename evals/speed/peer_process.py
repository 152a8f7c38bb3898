"""Ragas and DeepEval, each in a process of its own, from an environment apart from C3E's."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from c3e.errors import InputError, ModelError
from evals.data import Item
from evals.speed.processes import environment
from evals.speed.trials import Outcome, System

# Ragas 0.4.3 does not import with a later langchain-community.
REQUIREMENTS = ("ragas==0.4.3", "deepeval==4.3.1", "langchain-community<0.4")


def install_peers(folder: Path) -> Path:
    """Build the environment unless it is there, and return its Python."""
    python = folder.absolute() / "bin/python"
    marker, wanted = folder / "c3e-peers.txt", "\n".join(REQUIREMENTS)
    if marker.exists() and marker.read_text() == wanted:
        return python
    if folder.exists() and any(folder.iterdir()) and not marker.exists():
        raise InputError(f"{folder} holds something else; give --peers-env a new folder")
    print(f"Installing {', '.join(REQUIREMENTS)} in {folder}", file=sys.stderr)
    folder.mkdir(parents=True, exist_ok=True)
    marker.write_text("")
    try:
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *REQUIREMENTS], check=True)
    except subprocess.CalledProcessError:
        raise InputError("cannot install the peers; see the lines above, then run again") from None
    marker.write_text(wanted)
    return python


@contextmanager
def peer(python: Path, name: str, model: str) -> Iterator[System]:
    """Yields once the peer is imported and ready, so that its start-up is not timed."""
    command = [str(python), "-I", str(Path(__file__).with_name("peer_worker.py")), name, model]
    pipe = subprocess.PIPE
    with (
        TemporaryDirectory() as scratch,  # DeepEval writes to its working folder
        subprocess.Popen(command, cwd=scratch, env=environment(), stdin=pipe, stdout=pipe) as child,
    ):

        def reply() -> Outcome:
            if not (child.stdout and (line := child.stdout.readline())):
                raise ModelError(f"{name} stopped; see the lines above")
            return Outcome.model_validate_json(line)

        def attempt(item: Item) -> Outcome:
            assert child.stdin
            request = {"source": item.source, "summary": item.summary}
            child.stdin.write(json.dumps(request).encode() + b"\n")
            child.stdin.flush()
            return reply()

        try:
            reply()
            yield attempt
        finally:
            child.kill()
