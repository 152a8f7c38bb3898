import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

from c3e import InputError, ModelError, Result, asummarize, build_graph, summarize_tool
from c3e.graph import runtime
from evals.scripted import Raw, judge_by_words
from tests.embedding import GOOD, SOURCE, parent_of, scoring

THREAD = {"configurable": {"thread_id": "1"}}
# An unusable reply, a failure of the second request, and then good replies.
BREAKS_MIDWAY = ("not JSON", Raw(status=400), judge_by_words)


def call(tool, **args):
    return tool.invoke({"type": "tool_call", "id": "1", "name": tool.name, "args": args})


def test_a_parents_state_and_context_are_left_alone(server):
    context = {"model": "openai:the-parents", "max_rounds": 99}
    state = parent_of(build_graph()).invoke({**GOOD, "history": ["mine"]}, context=context)
    assert (state["status"], state["history"]) == ("passed", ["mine"])
    assert {call.body["model"] for call in server.calls} == {"scripted"}


def test_the_longest_run_fits_the_step_limit_of_batch(server):
    numbers = count()

    def edit(call):
        return {name: f"It holds {next(numbers)} nuts." for name in call.schema["properties"]}

    server.script("EditorCoT", edit)
    server.script("CriticCoT", scoring(1))
    (result,) = build_graph(preset="paper").batch([GOOD])
    assert (result["stop_reason"], len(result["rounds"])) == ("max_rounds", 6)


def test_async_runs_overlap_and_leave_the_default_pool_free(server):
    everyone = threading.Barrier(21, timeout=60)
    server.script("judge", lambda call: (everyone.wait(), judge_by_words(call))[1])

    async def main():
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(1))
        graph = build_graph()
        runs = asyncio.gather(graph.abatch([GOOD] * 10), *(asummarize(**GOOD) for _ in range(10)))
        while everyone.n_waiting < 20 and not everyone.broken and not runs.done():
            await asyncio.sleep(0.01)
        await asyncio.to_thread(everyone.wait)
        return await runs

    outputs, *results = asyncio.run(main())
    assert [o["status"] for o in outputs] + [r.status for r in results] == ["passed"] * 20


def test_a_cancelled_run_makes_no_further_call(server, monkeypatch):
    monkeypatch.setattr(runtime, "_threads", threads := ThreadPoolExecutor())
    cancelled = threading.Event()
    server.script("judge", lambda _: (cancelled.wait(60), "not JSON")[1])

    async def main():
        run = asyncio.create_task(asummarize(**GOOD))
        while not server.calls and not run.done():
            await asyncio.sleep(0.01)
        run.cancel()
        with pytest.raises(asyncio.CancelledError):
            await run

    asyncio.run(main())
    cancelled.set()
    threads.shutdown()
    assert server.kinds == ["judge"]


@pytest.mark.parametrize("nested", [False, True])
def test_a_resumed_run_repeats_no_call_and_counts_each_once(server, nested):
    saver = InMemorySaver()
    graph = (
        parent_of(build_graph(), checkpointer=saver) if nested else build_graph(checkpointer=saver)
    )
    server.script("judge", *BREAKS_MIDWAY)
    with pytest.raises(ModelError):
        graph.invoke(GOOD, THREAD)
    result = graph.invoke(None, THREAD)
    assert (result["status"], result["usage"]["calls"], len(server.calls)) == ("passed", 2, 3)
    assert server.calls[2].prompt == server.calls[1].prompt != server.calls[0].prompt


def test_a_subgraph_can_stay_out_of_its_parents_checkpoints(server):
    saver = InMemorySaver()
    parent_of(build_graph(checkpointer=False), checkpointer=saver).invoke(GOOD, THREAD)
    assert server.calls and {namespace for _, namespace, _ in saver.writes} == {""}


def test_an_async_run_resumes_with_its_options_and_streams_only_nodes(server):
    server.script("judge", *BREAKS_MIDWAY)

    async def main():
        async with AsyncSqliteSaver.from_conn_string(":memory:") as saver:
            graph = build_graph(checkpointer=saver)
            with pytest.raises(ModelError):
                await graph.ainvoke(GOOD, THREAD, context={"check_only": True})
            return [update async for update in graph.astream(None, THREAD)]

    updates = asyncio.run(main())
    assert [name for update in updates for name in update] == ["critic", "finish"]
    result = Result(**updates[-1]["finish"])
    assert (result.stop_reason, result.usage.calls, len(server.calls)) == ("check_only", 2, 3)


@pytest.mark.parametrize("source", [SOURCE, ""])
def test_a_new_run_inherits_nothing_from_one_that_failed(server, source):
    graph = build_graph(checkpointer=InMemorySaver())
    server.script("judge", *BREAKS_MIDWAY)
    with pytest.raises((ModelError, InputError)):
        graph.invoke({**GOOD, "source": source, "instructions": ["at most 90 words"]}, THREAD)
    server.script("judge", judge_by_words)
    with pytest.raises(InputError, match="source: is missing"):
        graph.invoke({}, THREAD)
    result = graph.invoke({"source": "The launch is on 3 March."}, THREAD)
    assert (result["controls"], result["changes"]) == ([], [])
    assert "depot" not in json.dumps(result)


def test_the_tool_takes_an_id_and_reports_failures(server):
    documents = {}
    tool = summarize_tool(documents, max_rounds=0)
    documents["depot"] = SOURCE
    assert set(tool.args) == {"document_id", "draft", "instructions"}
    message = call(tool, document_id="depot", draft="The depot holds 999 million bolts.")
    told = json.loads(message.content)
    assert (told["status"], len(told["failures"])) == ("failed", 1)
    assert "999" in told["failures"][0] and "It opened" not in message.content
    assert Result(**message.artifact).summary == told["summary"]


def test_the_tool_takes_text_and_runs_async(server):
    assert json.loads(asyncio.run(summarize_tool().ainvoke(GOOD)))["status"] == "passed"


@pytest.mark.parametrize(
    ("documents", "args", "expected"),
    [
        ({"depot": SOURCE}, {"document_id": "other"}, 'the ids include ["depot"]'),
        ({"depot": SOURCE}, {"source": SOURCE}, "document_id: is missing"),
        (None, {"source": "README.md"}, "source: is only a file's name"),
        (None, {**GOOD, "instruction": "short"}, "instruction: is unknown"),
        (None, GOOD, "check OPENAI_API_KEY"),
    ],
)
def test_the_tool_tells_the_agent_what_went_wrong(server, documents, args, expected):
    server.script("judge", Raw(status=401))
    message = call(summarize_tool(documents), **args)
    assert message.status == "error" and expected in message.content
