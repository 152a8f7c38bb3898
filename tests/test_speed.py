from importlib.util import find_spec
from types import SimpleNamespace

import httpx
import pytest

from c3e.errors import InputError, ModelError
from c3e.models.embedded import EmbeddedBackend
from c3e.models.openai import OpenAIBackend
from c3e.models.request import Request
from c3e.result import Usage
from evals.__main__ import main
from evals.scripted import Raw, judge_by_words
from evals.speed import right_draft
from evals.speed.endpoint import serve
from evals.speed.peer_process import install_peers
from evals.speed.processes import C3E, environment, timed
from evals.speed.trials import Outcome, ratios
from tests.evals_data import write_data


@pytest.fixture
def speed(tmp_path):
    """Runs an experiment, and returns its exit status and the lines of its first table."""

    def run(*arguments, data=True):
        out = tmp_path / "out.md"
        sample = ["--data", str(write_data(tmp_path / "data")), "--part=all"] if data else []
        status = main(["speed", *arguments, *sample, f"--out={out}"])
        head, _, *rows = [
            line.strip("| ").split(" | ") for line in out.read_text().split("\n\n")[1].splitlines()
        ]
        return status, [dict(zip(head, row, strict=True)) for row in rows]

    return run


def test_a_run_that_is_stopped_keeps_what_it_measured(speed, server):
    server.script("judge", judge_by_words, judge_by_words, Raw(status=401))
    status, (line,) = speed("peers", "--n=4", "--systems=c3e-llm", "--model=openai:scripted")
    assert (status, line["n"]) == (3, "1")


def test_checking_is_scored_against_the_labels(speed, server):
    _, (line,) = speed("peers", "--n=4", "--systems=c3e-llm", "--model=openai:scripted")
    assert (line["n"], line["Errors"], line["Passed"]) == ("4", "0", "2")
    assert line["Balanced accuracy"].startswith("100.0")


def test_the_endpoint_counts_what_the_server_reports(server):
    server.script("text", Raw("abcdef", prompt_tokens=70), Raw("busy", status=429))
    body = {"model": "m", "messages": [{"role": "user", "content": "Hello"}]}
    with serve("openai:m") as endpoint:
        replies = [httpx.post(f"{endpoint.url}/chat/completions", json=body) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [200, 429]
    assert server.calls[0].body == body
    assert endpoint.spent == Usage(calls=1, input_tokens=70, output_tokens=2)


def test_ratios_cover_only_the_summaries_that_both_have_had():
    def spent(tokens, seconds):
        return Outcome(usage=Usage(input_tokens=tokens, seconds=seconds))

    outcomes = {"ours": [spent(0, 2), spent(9, 9)], "theirs": [spent(50, 7)]}
    line = ratios(outcomes, "theirs", "ours")
    assert line == {"Ratio": "theirs / ours", "n": "1", "Tokens": "-", "Seconds": "3.50x"}


def test_a_right_draft_costs_one_call(speed):
    _, (line,) = speed("right-draft", "--checkers=llm", data=False)
    assert (line["Status"], line["Unchanged"], line["Chat calls"]) == ("passed", "yes", "1")
    assert find_spec(right_draft.DECODER)


def test_interfaces_cover_both_sizes_and_both_tasks(speed):
    _, lines = speed("interfaces", "--n=1", "--interfaces=python")
    assert len({(line["Words"], line["Task"]) for line in lines}) == 4


def test_a_command_that_breaks_is_not_timed(tmp_path):
    with pytest.raises(ModelError, match="status 2"):
        timed(*C3E, "summarize", tmp_path / "missing.txt")


def test_child_processes_report_to_nobody(monkeypatch):
    monkeypatch.setenv("CONFIDENT_API_KEY", "secret")
    monkeypatch.setenv("LANGSMITH_TRACING", "true")
    assert "CONFIDENT_API_KEY" not in environment()
    assert environment()["LANGSMITH_TRACING"] == "false"


def test_the_peers_are_not_installed_over_something_else(tmp_path):
    (tmp_path / "pyvenv.cfg").touch()
    with pytest.raises(InputError, match="holds something else"):
        install_peers(tmp_path)


def test_the_embedded_model_is_served_with_its_schema_and_its_counts(monkeypatch):
    asked = []

    def complete(messages, most, window, schema):
        asked.append((messages[-1]["role"], schema is not None))
        return SimpleNamespace(text="{}", finished=False, input_tokens=30, output_tokens=most)

    monkeypatch.setattr(EmbeddedBackend, "_decoder", SimpleNamespace(complete=complete))
    monkeypatch.setattr(EmbeddedBackend, "window", 8192)
    with serve("local:some/model") as endpoint:
        request = Request("ask", (("user", "Hello"),), str, 9, {"type": "object"})
        reply = OpenAIBackend("some/model", endpoint.url, None, None, 30).send(request)
    assert asked == [("user", True)]
    assert (reply.text, reply.response_metadata["finish_reason"]) == ("{}", "length")
    assert endpoint.spent == Usage(calls=1, input_tokens=30, output_tokens=9)
