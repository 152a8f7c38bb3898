"""`--server`, against a stand-in that answers as a LangGraph server's /runs/wait does."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from c3e import check
from tests.test_batch import batch, results, row, write


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.seen.append((self.path, self.headers, body))
        status, reply = self.server.replies.pop(0)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def remote(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(map(row, range(3)))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as remote:
        remote.seen = []
        remote.options = ("--server", f"http://127.0.0.1:{remote.server_port}", "--concurrency=1")
        threading.Thread(target=remote.serve_forever, args=(0.01,), daemon=True).start()
        yield remote
        remote.shutdown()


def test_rows_go_with_their_options_and_the_token(remote, server, monkeypatch):
    result = check("It opened in May.", "It opened in May.").model_dump()
    monkeypatch.setenv("C3E_SERVER_TOKEN", "open-sesame")
    monkeypatch.setenv("LANGSMITH_API_KEY", "not-for-this-server")
    remote.replies = [(200, result)] * 3
    assert batch(*remote.options, "--min-adherence=3", "-i", "one sentence") == 0
    path, headers, body = remote.seen[0]
    assert (path, body["assistant_id"]) == ("/runs/wait", "c3e")
    assert headers["Authorization"] == "Bearer open-sesame"
    assert "not-for-this-server" not in str(headers)
    assert body["input"]["instructions"] == ["one sentence"]
    assert body["context"].items() >= {"min_adherence": 3, "check_only": True}.items()
    assert "model" not in body["context"]
    assert results()[0].items() >= result.items()


def test_a_failed_run_is_an_error_row(remote):
    failure = {"__error__": {"error": "InputError", "message": "source: has no words"}}
    remote.replies = [(200, failure), (200, {"answer": 42}), (500, {})]
    assert batch(*remote.options, "--model", "ollama:big") == 3
    assert [each["error_kind"] for each in results()] == ["input", "model", "model"]
    assert "source: has no words" in results()[0]["error"]
    assert remote.seen[0][2]["context"]["model"] == "ollama:big"


@pytest.mark.parametrize(
    ("status", "reply", "remedy"),
    [
        (401, {}, "C3E_SERVER_TOKEN"),
        (404, {}, "a graph named c3e"),
        (200, {"__error__": {"error": "AccessError", "message": "check the key"}}, "check the key"),
    ],
)
def test_a_refusal_stops_the_run(remote, capsys, status, reply, remedy):
    remote.replies = [(status, reply)]
    assert (batch(*remote.options), len(remote.seen)) == (3, 1)
    assert remedy in capsys.readouterr().err


@pytest.mark.parametrize("option", ["--checker=llm", "--server=localhost"])
def test_options_that_cannot_apply_are_refused(remote, option):
    assert (batch(*remote.options, option), remote.seen) == (2, [])
