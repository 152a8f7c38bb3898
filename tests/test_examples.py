"""Each example, run as it is. tests/test_server.py runs remote.py."""

import io
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage

from evals.scripted import Raw, judge_by_words
from tests.waiting import wait_until

EXAMPLES = Path(__file__).parent.parent / "examples"
MENDED = "The sea wall will cost $18.4 million."


class Agent(GenericFakeChatModel):
    def bind_tools(self, tools, **_):
        return self


@pytest.fixture
def example(server, capsys):
    def run(name):
        runpy.run_path(EXAMPLES / name, run_name="__main__")
        return capsys.readouterr().out.splitlines()

    return run


def test_subgraph(example):
    assert example("subgraph.py")[0].startswith("passed")


def test_many(example):
    assert [line.split()[0] for line in example("many.py")] == ["passed", "passed", "error"]


def test_agent(server, capsys):
    arguments = {"document_id": "sea-wall", "instructions": ["at most 60 words"]}
    call = AIMessage("", tool_calls=[{"id": "1", "name": "summarize", "args": arguments}])
    runpy.run_path(EXAMPLES / "agent.py")["main"](Agent(messages=iter([call, "Done."])))
    outcome, answer = capsys.readouterr().out.splitlines()
    assert (outcome.split()[0], answer) == ("passed", "Done.")


def test_review_checks_each_edit(example, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"The wall will cost $99 million.\n{MENDED}\n"))
    lines = example("review.py")
    problems = [line for line in lines if line.startswith("- ")]
    assert any("$28.4" in line for line in problems) and "$99" in problems[-1]
    assert lines[-1] == f"passed {MENDED}"


def test_review_given_up_does_not_pass(example, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("\n"))
    assert example("review.py")[-1].startswith("failed")


def test_resume_after_a_kill_inside_a_node(example, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The Critic's first reply is unusable, and the process dies waiting for its second.
    server.script("draft", {"choose_points": "The cost.", "summary": MENDED})
    server.script("judge", "not JSON", Raw(delay=600), judge_by_words)
    process = subprocess.Popen([sys.executable, EXAMPLES / "resume.py"])
    try:
        wait_until(lambda: server.kinds.count("judge") == 2 or process.poll() is not None)
    finally:
        process.kill()
        process.wait()
    assert example("resume.py") == [f"passed (3 model calls) {MENDED}"]
    assert server.kinds == ["draft", "judge", "judge", "judge"]
    assert server.calls[-1].prompt == server.calls[-2].prompt != server.calls[-3].prompt
