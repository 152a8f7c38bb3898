"""The real LangSmith client, against a loopback collector."""

import asyncio
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from langchain_core.language_models import FakeListChatModel
from langchain_core.tracers import LangChainTracer
from langsmith import Client, tracing_context

from c3e import ModelError, Settings, asummarize, build_graph, summarize, summarize_tool
from c3e.tracing import _feedback
from evals.scripted import Raw
from tests.collector import PROJECT_ID, Collector
from tests.embedding import GOOD, SOURCE, parent_of, scoring


class Holder(FakeListChatModel):
    """Has the text in its repr, as the embedded model has."""

    request: str = SOURCE


@pytest.fixture
def collector(server):
    with Collector() as collector:
        yield collector


@contextmanager
def traced(collector, enabled=True):
    client = Client(collector.url, api_key="none")
    try:
        with tracing_context(client=client, enabled=enabled):
            yield client
    finally:
        _feedback.submit(lambda: None).result()
        client.flush()


def leaks(collector):
    assert collector.named("check_claim") or collector.named("intake")
    return b"zirconium" in collector.received.lower()


def test_a_trace_tells_the_story_of_the_run(collector, server):
    server.script("CriticCoT", scoring(2), scoring(5))
    server.script("IntegratedCoT", lambda call: dict.fromkeys(call.schema["properties"], SOURCE))
    with traced(collector):
        result = summarize(**GOOD, instructions="at most 60 words", preset="paper")

    (root,) = collector.children()
    nodes = collector.children(root)
    assert [node["name"] for node in nodes] == [
        *("intake", "controller", "critic, round 0", "editor, round 1", "critic, round 1", "finish")
    ]
    spans = [span for node in nodes for span in collector.children(node)]
    steps = [(s["name"], s["outputs"]["text"]) for s in spans if "role" in s["extra"]["metadata"]]
    assert steps == [(step.name, step.text) for each in result.rounds for step in each.steps]
    calls = [s["extra"]["metadata"]["usage_metadata"] for s in spans if s["run_type"] == "llm"]
    assert len(calls) == result.usage.calls == 4
    assert sum(call["input_tokens"] for call in calls) == result.usage.input_tokens
    scores = {(f["key"], f["score"], f["run_id"], f["session_id"]) for f in collector.feedback}
    assert scores == {(key, 5, root["id"], PROJECT_ID) for key in ("factuality", "adherence")}


def test_each_claim_is_a_span_and_a_subgraph_scores_its_own_run(collector):
    with traced(collector):
        request = {"source": SOURCE, "draft": f"{GOOD['draft']} It opened in 2019."}
        asyncio.run(parent_of(build_graph()).ainvoke(request))
    (critic,), (graph,) = collector.named("critic, round 0"), collector.named("c3e")
    checks = [span for span in collector.children(critic) if span["name"] == "check_claim"]
    assert [span["outputs"]["text"].split()[0] for span in checks] == ["Zirconium", "It"]
    assert [(f["key"], f["run_id"]) for f in collector.feedback] == [("factuality", graph["id"])]
    assert leaks(collector)


WAYS = {
    "function": lambda: summarize(**GOOD, instructions='include the word "zirconium"'),
    "async": lambda: asyncio.run(asummarize(SOURCE, preset="paper")),
    "invoke": lambda: build_graph().invoke(GOOD),
    "subgraph": lambda: parent_of(build_graph()).invoke(GOOD),
    "tool": lambda: summarize_tool().invoke(GOOD),
    "repr": lambda: summarize(**GOOD, model=Holder(responses=["?"])),
}


@pytest.mark.parametrize("way", WAYS)
def test_one_setting_hides_all_text(collector, monkeypatch, way):
    monkeypatch.setenv("C3E_HIDE_TEXT", "True")
    with traced(collector):
        WAYS[way]()
    assert not leaks(collector)
    assert b"usage_metadata" in collector.received or way == "repr"


def test_errors_are_hidden_under_a_tracer_that_comes_later(collector, server):
    graph = build_graph(hide_text=True)
    server.script("judge", Raw(SOURCE, status=400))
    with traced(collector, enabled=None) as client, pytest.raises(ModelError, match="zirconium"):
        graph.invoke(GOOD, {"callbacks": [LangChainTracer(client=client)]})
    assert not leaks(collector)
    assert collector.named("c3e")[0]["error"] == "ModelError (message hidden)"


@pytest.mark.parametrize(("value", "hides"), [("", False), ("False", False), ("yse", True)])
def test_only_a_clear_no_shows_text(monkeypatch, value, hides):
    monkeypatch.setenv("C3E_HIDE_TEXT", value)
    assert Settings().hide_text is hides


def test_a_refusing_collector_fails_no_run(collector, caplog):
    collector.status = 403
    with traced(collector):
        assert summarize(**GOOD).status == "passed"
    assert "Could not send feedback to LangSmith" in caplog.text


def command(collector, **environment):
    done = subprocess.run(
        [sys.executable, "-m", "c3e", "summarize", "-"],
        input=SOURCE,
        env=os.environ | collector.environment | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr


def test_a_key_alone_sends_nothing(collector):
    command(collector)
    assert collector.requests == []


def test_a_command_sends_its_whole_trace_before_it_ends(collector):
    command(collector, LANGSMITH_TRACING="true", C3E_HIDE_TEXT="1")
    assert not leaks(collector)
    assert all(run.get("end_time") for run in collector.runs.values())
    assert [feedback["key"] for feedback in collector.feedback] == ["factuality"]
