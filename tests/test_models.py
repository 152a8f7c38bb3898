"""The real clients against a scripted server: what each kind of bad reply turns into."""

import json
import socket

import pytest
from langchain_core.language_models import GenericFakeChatModel

from c3e import InputError, ModelError, check, summarize
from c3e.errors import AccessError
from c3e.models import chat, registry
from c3e.models.backend import is_small
from evals.scripted import Raw, judge_by_words

SOURCE = (
    "The team chose Postgres for the ledger. Launch is planned for early spring. Mia owns the "
    "migration. Budgets were frozen until the audit ends. Support moves to Lisbon next quarter."
)
RIGHT = "The team chose Postgres."
WRONG = "The team chose Oracle."
FIVE = f"{RIGHT} Launch is planned. Mia owns migration. Budgets were frozen. Support moves."
both = pytest.mark.parametrize("model", ["openai:scripted", "ollama:scripted"])


@pytest.fixture
def no_waiting(monkeypatch):
    monkeypatch.setattr(chat, "_backoff", lambda state: 0)


@both
def test_a_right_draft_costs_one_call_and_its_tokens_are_counted(server, model):
    result = summarize(SOURCE, RIGHT, model=model)
    assert (result.status, result.summary, server.kinds) == ("passed", RIGHT, ["judge"])
    assert result.usage.calls == 1
    assert result.usage.input_tokens > result.usage.output_tokens > 0


@both
@pytest.mark.parametrize(
    ("reply", "named"),
    [
        (lambda call: Raw(judge_by_words(call), finish="length"), "cut off"),
        (lambda call: json.dumps(judge_by_words(call))[:-2], "not the JSON"),
        ("<think>The claim is supported", "cut off"),
        ("", "empty"),
        ("I cannot help with that.", "not the JSON"),
    ],
)
def test_an_unusable_verdict_is_asked_for_again_and_never_passes(server, model, reply, named):
    server.script("judge", reply)
    result = check(SOURCE, RIGHT, model=model)
    assert (result.status, result.factuality, len(server.calls)) == ("unverified", None, 2)
    assert named in result.claims[0].reason


def test_a_refusal_is_named(server):
    server.script("judge", Raw(refusal="No."))
    assert "refused" in check(SOURCE, RIGHT).claims[0].reason


def test_an_ollama_reply_with_no_ending_is_not_used(server):
    server.script("judge", lambda call: Raw(judge_by_words(call), finish=""))
    assert check(SOURCE, RIGHT, model="ollama:scripted").status == "unverified"


def test_a_cut_off_reply_gets_more_room(server):
    server.script("judge", Raw("{", finish="length"), judge_by_words)
    assert check(SOURCE, RIGHT).status == "passed"
    assert server.calls[1].body["max_tokens"] > server.calls[0].body["max_tokens"]


def test_a_cut_off_draft_is_a_named_failure(server):
    server.script("draft", Raw({"choose_points": "", "summary": "The team"}, finish="length"))
    with pytest.raises(ModelError, match="cut off"):
        summarize(SOURCE)


@pytest.mark.parametrize(
    "wrapper", ["<think>{{no}}</think>{}", "```json\n{}\n```", "Hmm.</think>Here:\n```\n{}\n```"]
)
def test_wrapped_json_is_read(server, wrapper):
    server.script("judge", lambda call: wrapper.format(json.dumps(judge_by_words(call))))
    assert (check(SOURCE, RIGHT).status, len(server.calls)) == ("passed", 1)


def test_missing_verdicts_are_asked_for_again_then_unverified(server):
    server.script("judge", lambda call: {"verdicts": judge_by_words(call)["verdicts"][:2]})
    result = check(SOURCE, FIVE)
    assert server.calls[1].section("summary").count("\n") == 2
    assert [claim.verdict for claim in result.claims] == ["supported"] * 4 + ["unverified"]
    assert result.status == "unverified"


@pytest.mark.parametrize("cited", [[], [99], [1, 99], [0]])
def test_evidence_that_is_not_in_the_source_supports_nothing(server, cited):
    server.script(
        "judge", lambda c: {"verdicts": [judge_by_words(c)["verdicts"][0] | {"evidence": cited}]}
    )
    [claim] = check(SOURCE, RIGHT).claims
    assert (claim.verdict, claim.evidence) == ("unverified", [])


@pytest.mark.parametrize("preset", ["grounded", "paper"])
@pytest.mark.parametrize("said", ["No changes needed.", f"Here is the corrected summary: {RIGHT}"])
def test_commentary_never_becomes_the_summary(server, preset, said):
    server.script("repair", {"choose_fix": "", "sentence": said})
    server.script("EditorCoT", {"locate_errors": "", "choose_strategy": "", "summary": said})
    server.script(
        "CriticCoT", {"trace_claims": "", "errors": [], "factuality": 2, "suggestions": ""}
    )
    try:
        result = summarize(SOURCE, WRONG, preset=preset)
    except ModelError as error:
        result = error.result
    assert result.summary.startswith("The team chose")
    assert (result.summary == RIGHT) == (RIGHT in said)


@both
def test_a_429_is_waited_out(server, model):
    server.script(
        "judge", Raw("slow down", status=429, headers={"retry-after": "0"}), judge_by_words
    )
    assert (check(SOURCE, RIGHT, model=model).status, len(server.calls)) == ("passed", 2)


@pytest.mark.parametrize(
    ("reply", "error", "named", "calls"),
    [
        (Raw("Incorrect key sk-secret", status=401), AccessError, "OPENAI_API_KEY", 1),
        (Raw({"code": "insufficient_quota"}, status=429), AccessError, "quota", 1),
        (Raw("bad field", status=400), ModelError, "HTTP 400", 1),
        (Raw("busy", status=503), ModelError, "HTTP 503", 3),
        (Raw(delay=30), ModelError, "timed out", 3),
    ],
)
def test_failures_are_named_and_retries_bounded(server, no_waiting, reply, error, named, calls):
    server.script("judge", reply)
    with pytest.raises(error, match=named) as raised:
        check(SOURCE, RIGHT, timeout=0.3 if reply.delay else 30)
    assert len(server.calls) == calls
    assert "sk-secret" not in str(raised.value)


@pytest.mark.parametrize(("model", "remedy"), [("openai:x", "start"), ("ollama:x", "ollama serve")])
def test_a_stopped_server_is_named(monkeypatch, no_waiting, model, remedy):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unanswered.getsockname()[1]}"
        monkeypatch.setenv("OPENAI_BASE_URL", url)
        monkeypatch.setenv("OLLAMA_HOST", url)
        with pytest.raises(ModelError, match=remedy):
            check(SOURCE, RIGHT, model=model)


def test_a_model_that_is_not_pulled_is_named(server):
    server.card = {}
    with pytest.raises(ModelError, match="ollama pull absent"):
        check(SOURCE, RIGHT, model="ollama:absent")


def test_a_missing_key_is_a_settings_error():
    with pytest.raises(InputError, match="OPENAI_API_KEY"):
        check(SOURCE, RIGHT, model="openai:any")


def test_ollama_is_forbidden_to_cut_the_prompt(server):
    server.card["model_info"] = {"llama.context_length": 2048}
    check(SOURCE, RIGHT, model="ollama:scripted")
    body = server.calls[0].body
    assert (body["truncate"], body["shift"], body["options"]["num_ctx"]) == (False, False, 2048)


def test_a_prompt_that_a_compatible_server_cut_is_refused(server):
    server.script("judge", lambda call: Raw(judge_by_words(call), prompt_tokens=512))
    with pytest.raises(ModelError, match="read only 512 tokens"):
        check(SOURCE * 30, RIGHT)


def test_the_paper_preset_refuses_a_source_past_the_window(server):
    with pytest.raises(InputError, match="too long"):
        summarize(SOURCE * 100, RIGHT, preset="paper", context_window=2048)
    assert not server.calls


def test_without_the_local_extra_a_small_model_names_both_ways_out(server, monkeypatch):
    monkeypatch.setattr(registry, "_LOCAL_PACKAGES", ("not_installed",))
    with pytest.raises(InputError, match=r"local extra.*7B"):
        check(SOURCE, RIGHT, model="openai:llama3.2:3b")
    with pytest.raises(InputError, match=r"local extra.*ollama:NAME"):
        check(SOURCE, RIGHT, model="local:some/model")
    assert check(SOURCE, RIGHT, model="openai:llama3.1:70b").status == "passed"


def test_each_role_can_have_its_own_model(server):
    server.script("draft", {"choose_points": "", "summary": WRONG})
    server.script("repair", {"choose_fix": "", "sentence": RIGHT})
    roles = {"controller_model": "openai:a", "critic_model": "ollama:b", "editor_model": "openai:c"}
    assert summarize(SOURCE, **roles).summary == RIGHT
    assert [call.body["model"] for call in server.calls] == ["a", "b", "c", "b"]


def test_any_langchain_chat_model_will_do():
    verdict = {"claim": 1, "evidence": [1], "reason": "", "verdict": "supported"}
    reply = {"verdicts": [verdict | {"faulty_span": None, "error_type": None}]}
    model = GenericFakeChatModel(messages=iter([json.dumps(reply)]))
    assert check(SOURCE, RIGHT, model=model).status == "passed"


@pytest.mark.parametrize(
    ("label", "small"),
    [
        ("SmolLM2-1.7B-Instruct", True),
        ("SmolLM2-135M", True),
        ("qwen3:4b", True),
        ("gemma3n:e4b", True),
        ("llama3.1:8b", False),
        ("mixtral:8x7b", False),
        ("Qwen3-30B-A3B", False),
        ("some-model-1m", False),
        ("hosted-mini", False),
    ],
)
def test_size_is_read_from_a_name(label, small):
    assert is_small(label) is small
