"""The real `langgraph dev` on loopback, with the shipped configuration, in a scratch folder."""

import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from c3e.errors import ModelError

ROOT = Path(__file__).parent.parent
_PATIENCE = 120


@contextmanager
def dev_server(folder: Path, environment: Mapping[str, str]) -> Iterator[str]:
    """Yields its URL. It keeps its state and its `log` in `folder`."""
    shutil.copy(ROOT / "langgraph.json", folder)
    (folder / "c3e").symlink_to(ROOT / "c3e")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url, log = f"http://127.0.0.1:{port}", folder / "log"
    options = f"--no-browser --no-reload --n-jobs-per-worker 12 --port {port}".split()
    with (
        log.open("wb") as output,
        subprocess.Popen(
            [sys.executable, "-m", "langgraph_cli", "dev", *options],
            cwd=folder,
            env={**environment, "LANGGRAPH_CLI_NO_ANALYTICS": "1"},
            stdout=output,
            stderr=output,
        ) as server,
    ):
        try:
            deadline = time.monotonic() + _PATIENCE
            while not _is_up(url):
                if server.poll() is not None or time.monotonic() > deadline:
                    said = log.read_text(errors="replace").strip().rpartition("\n")[2]
                    raise ModelError(f"langgraph dev did not start ({said}); install '.[server]'")
                time.sleep(0.2)
            yield url
        finally:
            server.kill()


def _is_up(url: str) -> bool:
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/ok", trust_env=False).is_success
    return False
