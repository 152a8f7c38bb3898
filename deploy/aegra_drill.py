"""Run a load on two Aegra workers, kill one in the middle, and account for every run.

Needs Python 3.12 with c3e and aegra-cli, and initdb, postgres and redis-server on PATH. From the
repository's root: python -m deploy.aegra_drill. All of it runs on loopback, in a temporary folder.
The model is scripted, so this measures the engine and says nothing about summaries.
"""

import argparse
import json
import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import httpx

from evals.scripted import ScriptedServer

CONFIG = Path(__file__).with_name("aegra.json").resolve()
TOKEN, OTHER_TOKEN = secrets.token_urlsafe(), secrets.token_urlsafe()


class Model(ScriptedServer):
    def handle_error(self, *_: Any) -> None:
        """The killed worker's connections break, as intended."""


class Cluster(ExitStack):
    """PostgreSQL, Redis and the workers, all killed on exit."""

    def __init__(self, folder: Path, model_url: str) -> None:
        super().__init__()
        self.folder = folder
        self.postgres, self.redis = _free_port(), _free_port()
        self.environment = {
            "PATH": os.environ["PATH"],
            "AEGRA_CONFIG": str(CONFIG),
            "DATABASE_URL": f"postgresql://c3e@127.0.0.1:{self.postgres}/postgres",
            "REDIS_BROKER_ENABLED": "true",
            "REDIS_URL": f"redis://127.0.0.1:{self.redis}/0",
            "OPENAI_BASE_URL": f"{model_url}/v1",
            "C3E_MODEL": "openai:scripted",
            "C3E_TOKENS": f"drill:{TOKEN},other:{OTHER_TOKEN}",
        }

    def start_storage(self) -> None:
        data = self.folder / "postgres"
        data.mkdir()
        user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        if user:
            self.folder.chmod(0o711)
            shutil.chown(data, user)
        if self._start("initdb", f"initdb -U c3e -A trust -E UTF8 -D {data.name}", user).wait():
            sys.exit((self.folder / "initdb.log").read_text())
        where = f"-D {data.name} -h 127.0.0.1 -p {self.postgres} -c unix_socket_directories="
        self._start("postgres", f"postgres {where} -c max_connections=200", user)
        self._start("redis", f"redis-server --bind 127.0.0.1 --port {self.redis}")
        log = self.folder / "postgres.log"
        _wait("PostgreSQL", lambda: "ready to accept connections" in log.read_text())

    def start_worker(self, name: str) -> tuple["subprocess.Popen[bytes]", httpx.Client]:
        port = _free_port()
        command = [sys.executable, "-m", "uvicorn", "aegra_api.main:app", "--port", str(port)]
        process = self._start(name, command)
        headers = {"Authorization": f"Bearer {TOKEN}"}
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=60)

        def is_up() -> bool:
            if process.poll() is not None:
                sys.exit((self.folder / f"{name}.log").read_text())
            with suppress(httpx.TransportError):
                return client.get("/health").is_success
            return False

        _wait(name, is_up)
        self.callback(client.close)
        return process, client

    def _start(
        self, name: str, command: str | list[str], user: str | None = None
    ) -> "subprocess.Popen[bytes]":
        with (self.folder / f"{name}.log").open("w") as log:
            process = subprocess.Popen(
                command.split() if isinstance(command, str) else command,
                cwd=self.folder,
                env=self.environment,
                stdout=log,
                stderr=log,
                user=user,
                start_new_session=True,
            )
        self.callback(process.wait)
        # SIGQUIT makes PostgreSQL end its children and free its shared memory.
        self.callback(process.send_signal, signal.SIGQUIT if name == "postgres" else signal.SIGKILL)
        return process


def drill(cluster: Cluster, model: ScriptedServer, count: int) -> dict[str, Any]:
    cluster.start_storage()
    (doomed, first), (_, survivor) = map(cluster.start_worker, ("worker-1", "worker-2"))
    no_token = httpx.post(f"{survivor.base_url}/threads", json={}).status_code

    def submit(client: httpx.Client, number: int) -> str:
        thread = client.post("/threads", json={}).raise_for_status().json()["thread_id"]
        # The paper preset calls the model in two nodes, so a kill can fall between the calls.
        source = f"Depot D{number}X holds bolts. It opened in 2019."
        run = {"assistant_id": "c3e", "input": {"source": source}, "context": {"preset": "paper"}}
        created = client.post(f"/threads/{thread}/runs", json=run).raise_for_status().json()
        return f"/threads/{thread}/runs/{created['run_id']}"

    reference = survivor.get(submit(survivor, count) + "/join").json()
    calls_a_run = reference["usage"]["calls"]
    model.calls.clear()

    started = time.monotonic()
    paths = [submit((first, survivor)[number % 2], number) for number in range(count)]
    _wait("half the load", lambda: len(model.calls) >= count * calls_a_run / 2)
    doomed.kill()
    killed, calls_before = time.monotonic(), len(model.calls)

    runs: dict[str, Any] = {}

    def all_ended() -> bool:
        for path in set(paths) - set(runs):
            if (run := survivor.get(path).json())["status"] not in ("pending", "running"):
                runs[path] = run
        return len(runs) == count

    with suppress(TimeoutError):
        _wait("the runs", all_ended, seconds=300, pause=3)
    asked: list[list[str]] = [[] for _ in paths]
    for call in model.calls:
        asked[int(re.findall(r"D(\d+)X", call.prompt)[0])].append(call.kind)
    other_owner = survivor.get(paths[0], headers={"Authorization": f"Bearer {OTHER_TOKEN}"})
    outcomes = [_outcome(runs.get(path), n, reference) for n, path in enumerate(paths)]
    return {
        "runs": count,
        "status_without_a_token": no_token,
        "status_for_another_owner": other_owner.status_code,
        "model_calls_needed": count * calls_a_run,
        "model_calls_before_the_kill": calls_before,
        "model_calls_made": len(model.calls),
        "outcomes": Counter(outcomes),
        "runs_by_calls_made": Counter(" ".join(kinds) for kinds in asked),
        "runs_gone_wrong": [n for n, outcome in enumerate(outcomes) if outcome != "right"],
        "seconds_to_the_kill": round(killed - started),
        "seconds_after_the_kill": round(time.monotonic() - killed),
    }


def _outcome(run: dict[str, Any] | None, number: int, reference: dict[str, Any]) -> str:
    if run is None or run["status"] != "success":
        return run["status"] if run else "never ended"
    output = run["output"]
    is_own = f"D{number}X" in output["summary"] and output["status"] == reference["status"]
    counted_once = output["usage"]["calls"] == reference["usage"]["calls"]
    return "right" if is_own and counted_once else "wrong result"


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _wait(what: str, done: Callable[[], bool], seconds: float = 180, pause: float = 0.1) -> None:
    deadline = time.monotonic() + seconds
    while not done():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(pause)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--latency", type=float, default=4, help="seconds for each model call")
    arguments = parser.parse_args()
    if missing := [n for n in ("initdb", "postgres", "redis-server") if not shutil.which(n)]:
        parser.error(f"{', '.join(missing)} not found; install PostgreSQL and Redis, and set PATH")
    folder = Path(tempfile.mkdtemp(prefix="c3e-drill-"))
    print(f"Logs are in {folder}", file=sys.stderr)
    with Model(arguments.latency) as model, Cluster(folder, model.url) as cluster:
        report = drill(cluster, model, arguments.runs)
    print(json.dumps(report, indent=2))
    return 1 if report["runs_gone_wrong"] else 0


if __name__ == "__main__":
    sys.exit(main())
