"""The real `langgraph dev` on loopback, with the shipped configuration."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

ROOT = Path(__file__).parent.parent


@contextmanager
def dev_server(folder, environment):
    """Runs in `folder`, where it keeps its state and its log. Yields its URL."""
    shutil.copy(ROOT / "langgraph.json", folder)
    (folder / "c3e").symlink_to(ROOT / "c3e")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = f"--no-browser --no-reload --n-jobs-per-worker 12 --port {port}".split()
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(
            [Path(sys.executable).with_name("langgraph"), "dev", *options],
            cwd=folder,
            env={**os.environ, "LANGGRAPH_CLI_NO_ANALYTICS": "1", **environment},
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    url = f"http://127.0.0.1:{port}"
    try:
        wait_until(lambda: process.poll() is not None or _is_up(url))
        assert process.poll() is None, (folder / "log").read_text()
        yield url
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)


def _is_up(url):
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/ok", verify=False).is_success
    return False
