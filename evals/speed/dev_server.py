"""`langgraph dev` on loopback, serving the graph from a scratch folder."""

import json
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from c3e.errors import ModelError
from evals.speed.processes import environment

_PATIENCE = 120


@contextmanager
def dev_server(folder: Path) -> Iterator[str]:
    """Yields its URL. The checkout's own configuration could bring in a real model by `.env`."""
    (folder / "served.py").write_text("from c3e import build_graph\n\ngraph = build_graph()\n")
    config = {"dependencies": ["."], "graphs": {"c3e": "./served.py:graph"}}
    (folder / "langgraph.json").write_text(json.dumps(config))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url, log = f"http://127.0.0.1:{port}", folder / "server.log"
    command = ["-m", "langgraph_cli", "dev", "--no-browser", "--no-reload", f"--port={port}"]
    with (
        log.open("wb") as output,
        subprocess.Popen(
            [sys.executable, *command], cwd=folder, env=environment(), stdout=output, stderr=output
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
