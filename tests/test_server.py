"""Two real servers: one as shipped, and one with tokens and hidden tracing."""

import json
import os
import re
import runpy
import shlex
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx
import pytest
from langgraph.pregel.remote import RemoteGraph
from langgraph_sdk import get_sync_client

from c3e import Result
from c3e.limits import MAX_DRAFT_CHARS
from evals.dev_server import ROOT, dev_server
from evals.scripted import Raw, ScriptedServer, judge_by_words
from tests.collector import Collector
from tests.embedding import GOOD, SOURCE
from tests.manual import commands
from tests.waiting import wait_until

BAD = {"source": SOURCE, "draft": "The depot holds rusty zirconium bolts."}
KEY = "sk-the-operators-model-key"
TOKENS = {"first": "first-token-0123456789", "second": "second-token-0123456789"}
STUDIO = "https://smith.langchain.com"


def serve(folder, **environment):
    with ScriptedServer() as model, Collector() as collector:
        environment |= collector.environment | {
            "OPENAI_BASE_URL": f"{model.url}/v1",
            "OPENAI_API_KEY": KEY,
            "C3E_MODEL": "openai:scripted",
        }
        with (
            dev_server(folder, os.environ | environment) as url,
            httpx.Client(base_url=url, timeout=60) as http,
        ):
            client = get_sync_client(url=url, api_key=None)
            yield SimpleNamespace(
                url=url, http=http, client=client, model=model, collector=collector, folder=folder
            )


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    yield from serve(
        tmp_path_factory.mktemp("local"),
        C3E_ALLOWED_MODELS="openai:other",
        C3E_MAX_ROUNDS="0",
        C3E_ALLOWED_ORIGINS=STUDIO,
    )


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    yield from serve(
        tmp_path_factory.mktemp("shared"),
        C3E_TOKENS=",".join(f"{name}:{token}" for name, token in TOKENS.items()),
        C3E_HIDE_TEXT="1",
        LANGSMITH_TRACING="true",
    )


def run(server, request, thread=None, **options):
    return server.client.runs.wait(thread, "c3e", input=request, raise_error=False, **options)


def together(*calls):
    """Each run waits about a second in the server's queue, however little it does."""
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call(), calls))


def mcp(server, method, headers=None, **params):
    message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    accept = {"Accept": "application/json, text/event-stream", **(headers or {})}
    return server.http.post("/mcp", json=message, headers=accept).json()["result"]


def bearer(name):
    return {"Authorization": f"Bearer {TOKENS[name]}"}


def test_the_schemas_describe_every_field_and_the_operators_settings(local):
    (assistant,) = local.client.assistants.search()
    schemas = local.client.assistants.get_schemas(assistant["assistant_id"])
    given, output, context = (
        schemas[f"{name}_schema"]["properties"] for name in ("input", "output", "context")
    )
    assert list(given) == ["source", "draft", "instructions"]
    assert list(output) == list(Result.model_fields)
    assert all(field["description"] for field in (given | output | context).values())
    assert context["max_rounds"]["default"] == 0
    assert context["model"]["anyOf"][0]["enum"] == ["openai:scripted", "openai:other"]


def test_progress_streams_and_the_result_has_its_public_shape(local):
    modes = ["custom", "values"]
    parts = list(local.client.runs.stream(None, "c3e", input=GOOD, stream_mode=modes))
    assert {"role": "critic", "message": "checking the summary"} in [part.data for part in parts]
    assert set(parts[-1].data) == set(Result.model_fields)
    assert Result(**parts[-1].data).status == "passed"


def test_context_overrides_only_what_it_names(local):
    with ScriptedServer() as other:
        unknown = {"base_url": other.url, "critic_model": "openai:x", "checker": "local:x"}
        lenient, chosen, ignored = together(
            lambda: run(local, BAD, context={"min_factuality": 1, "max_rounds": None}),
            lambda: run(local, BAD, context={"model": "openai:other"}),
            lambda: run(local, BAD, config={"configurable": unknown}),
        )
    assert lenient["status"] == "passed"
    assert (chosen["models"]["critic"], chosen["stop_reason"]) == ("openai:other", "max_rounds")
    assert (ignored["models"]["critic"], other.calls) == ("openai:scripted", [])


def test_bad_input_is_named(local):
    outputs = together(
        lambda: run(local, {"draft": "A draft."}),
        lambda: run(local, {"source": "report.pdf"}),
        lambda: run(local, {**GOOD, "instructions": 3}),
        lambda: run(local, GOOD, context={"max_rounds": 99}),
        lambda: run(local, GOOD, context={"model": "openai:unlisted"}),
    )
    fields = [output["__error__"]["message"].partition(":")[0] for output in outputs]
    assert fields == ["source", "source", "instructions", "max_rounds", "model"]


def test_written_state_gets_around_nothing(local):
    job = {**GOOD, "options": {}}
    start = {"job": job, "checklist": [], "current": "Bolts.", "stalled": False, "failure": None}

    def forge(written=None, **update):
        thread = local.client.threads.create(graph_id="c3e")["thread_id"]
        local.client.threads.update_state(thread, start | (written or {}), as_node="editor")
        command = {"update": update} if update else None
        return run(local, None, thread, command=command)["__error__"]["message"]

    calls = len(local.model.calls)
    messages = together(
        lambda: forge(job={**job, "model": "openai:unlisted"}),
        lambda: forge(job={**job, "options": {"max_rounds": 99}}),
        lambda: forge(current="a" * (MAX_DRAFT_CHARS + 1)),
        lambda: forge(checklist=[{"kind": "tone", "value": "calm"}] * 51),
        lambda: forge(written={"job": {**job, "model": "openai:unlisted"}}),
    )
    fields = [message.partition(":")[0] for message in messages]
    assert fields == ["model", "options.max_rounds", "summary", "instructions", "model"]
    assert len(local.model.calls) == calls


def test_a_failed_thread_tells_why_and_passes_nothing_on(local):
    thread = local.client.threads.create()["thread_id"]
    local.model.script("judge", Raw(status=401), judge_by_words)
    first = {**BAD, "instructions": ["at most 90 words"]}
    failed = run(local, first, thread, context={"model": "openai:other"})
    assert "check OPENAI_API_KEY" in failed["__error__"]["message"]
    result = Result(**run(local, {"source": "The launch is on 3 March."}, thread))
    assert (result.controls, len(result.rounds), result.error) == ([], 1, None)
    assert "zirconium" not in result.model_dump_json()
    assert result.models["critic"] == "openai:scripted"


def test_runs_overlap_and_share_no_state(local):
    everyone = threading.Barrier(10, timeout=60)
    local.model.script("judge", lambda call: (everyone.wait(), judge_by_words(call))[1])
    requests = [
        {"source": f"Depot {n} holds bolts. It is old.", "draft": f"Bolts: depot {n} holds them."}
        for n in range(10)
    ]
    try:
        outputs = together(*(lambda request=request: run(local, request) for request in requests))
    finally:
        local.model.script("judge", judge_by_words)
    assert [output["summary"] for output in outputs] == [request["draft"] for request in requests]
    assert {output["usage"]["calls"] for output in outputs} == {outputs[0]["usage"]["calls"]}


def test_mcp_lists_the_tool_and_answers_in_json(local):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test"}}
    assert "tools" in mcp(local, "initialize", **hello)["capabilities"]
    (tool,) = mcp(local, "tools/list")["tools"]
    assert (tool["name"], tool["inputSchema"]["required"]) == ("c3e", ["source"])
    assert tool["description"].startswith("Summarise a document")
    assert tool["inputSchema"]["$defs"]["Control"] and tool["outputSchema"]["title"] == "Result"
    good, bad, empty, bad_context = together(
        lambda: mcp(local, "tools/call", name="c3e", arguments=GOOD),
        lambda: mcp(local, "tools/call", name="c3e", arguments={"source": " "}),
        lambda: mcp(local, "tools/call", name="c3e"),
        lambda: mcp(local, "tools/call", name="c3e", arguments=GOOD, context={"preset": "x"}),
    )
    assert json.loads(good["content"][0]["text"]) == good["structuredContent"]
    assert (Result(**good["structuredContent"]).status, good["isError"]) == ("passed", False)
    for answer, field in [(bad, "source"), (empty, "source"), (bad_context, "preset")]:
        assert answer["isError"] and answer["content"][0]["text"].startswith(f"{field}: ")


def test_the_remote_graph_example(local, capsys):
    runpy.run_path(ROOT / "examples/remote.py")["main"](local.url)
    assert capsys.readouterr().out.startswith("passed")
    with pytest.raises(Exception, match="source: is missing"):
        RemoteGraph("c3e", sync_client=local.client).invoke({"draft": "A draft."})


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://page.example", "Content-Type": "text/plain"},
        {"Origin": "null"},
        {"Origin": "http://localhost:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "page.example", "Origin": "http://page.example"},
        {"Host": "page.example", "x-auth-scheme": "langsmith"},
        {"X-Forwarded-For": "192.0.2.1"},
    ],
)
def test_pages_and_remote_callers_are_refused(local, headers):
    body = json.dumps({"assistant_id": "c3e", "input": GOOD})
    for method, path in [("POST", "/runs/wait"), ("POST", "/mcp"), ("GET", "/metrics")]:
        assert local.http.request(method, path, content=body, headers=headers).status_code == 403


def test_only_a_listed_page_passes_a_preflight(local, shared):
    asks = {"Origin": STUDIO, "Access-Control-Request-Method": "POST"}
    assert local.http.options("/threads", headers=asks).status_code == 200
    assert shared.http.options("/threads", headers=asks).status_code == 403
    studio = {"Origin": STUDIO, "x-auth-scheme": "langsmith"}
    created = local.http.post("/threads", json={}, headers=studio)
    assert created.is_success and created.headers["access-control-allow-origin"]


def test_a_key_alone_sends_nothing(local):
    assert run(local, GOOD, langsmith_tracing={"project_name": "mine"})["status"] == "passed"
    assert local.collector.requests == []
    assert "tracing is on" not in (local.folder / "log").read_text()


@pytest.mark.parametrize(
    "headers", [{}, {"Authorization": "Bearer wrong"}, {"x-auth-scheme": "langsmith"}]
)
def test_a_token_is_needed_once_any_is_set(shared, headers):
    assert shared.http.post("/threads", json={}, headers=headers).status_code == 401
    assert shared.http.post("/mcp", json={}, headers=headers).status_code == 401


def test_each_owner_sees_only_their_own(shared):
    first, second = (
        get_sync_client(url=shared.url, api_key=None, headers=bearer(name)) for name in TOKENS
    )
    thread = first.threads.create(metadata={"owner": "second"})["thread_id"]
    result, over_mcp = together(
        lambda: first.runs.wait(thread, "c3e", input=GOOD),
        lambda: mcp(shared, "tools/call", bearer("first"), name="c3e", arguments=GOOD),
    )
    assert result["status"] == over_mcp["structuredContent"]["status"] == "passed"
    assert second.threads.search() == []
    path = f"/threads/{thread}"
    for method, end in [("GET", ""), ("GET", "/state"), ("POST", "/history"), ("POST", "/runs")]:
        body = {"assistant_id": "c3e"} if end == "/runs" else {}
        answer = shared.http.request(method, path + end, json=body, headers=bearer("second"))
        assert answer.status_code == 404 or answer.json() == [], end
    (assistant,) = second.assistants.search()
    with pytest.raises(httpx.HTTPStatusError):
        second.assistants.update(assistant["assistant_id"], context={"min_factuality": 1})
    assert [tool["name"] for tool in mcp(shared, "tools/list", bearer("second"))["tools"]] == [
        "c3e"
    ]


def test_no_text_reaches_traces_and_no_secret_is_kept(shared):
    client = get_sync_client(url=shared.url, api_key=None, headers=bearer("first"))
    thread = client.threads.create()["thread_id"]
    shared.model.script("judge", Raw(SOURCE, status=400), judge_by_words)
    assert "__error__" in client.runs.wait(thread, "c3e", input=GOOD, raise_error=False)
    client.runs.wait(thread, "c3e", input=GOOD)
    last = client.runs.list(thread)[0]["run_id"]
    collector = shared.collector
    wait_until(lambda: collector.runs.get(last, {}).get("end_time"))
    wait_until(lambda: last in [feedback["run_id"] for feedback in collector.feedback])

    traces, log = collector.received.decode(), (shared.folder / "log").read_text()
    assert "ModelError (message hidden)" in traces and not re.search("(?i)zirconium", traces)
    assert "LangSmith tracing is on; text is hidden." in log
    kept = json.dumps([client.threads.get_history(thread, limit=99), client.runs.list(thread)])
    for secret in (KEY, TOKENS["first"], collector.environment["LANGSMITH_API_KEY"]):
        assert secret not in traces + log + kept


def test_the_request_in_the_docs(local):
    (command,) = [command for command in commands() if command.startswith("curl")]
    command = command.replace("http://127.0.0.1:2024", local.url)
    answer = subprocess.run(shlex.split(command), capture_output=True, check=True).stdout
    assert Result.model_validate_json(answer).rounds[0].summary == "It opened in 2009."
