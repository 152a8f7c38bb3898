"""Real checkpoints. The quick tests use small ones; `pytest -m slow` uses the defaults."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from c3e import InputError, ModelError, check, summarize
from c3e.models.chat import Chat
from c3e.models.entailment import open_entailment
from c3e.models.registry import open_backend
from c3e.models.request import Reply
from c3e.prompts.compose import ask_for_json, ask_for_text
from c3e.result import Usage
from evals.scorers.panel import SCORERS, open_panel

TINY_CHAT = "local:HuggingFaceTB/SmolLM2-135M-Instruct"
SMALL_CHECKERS = ["local:cross-encoder/nli-deberta-v3-base", "local:google/flan-t5-base"]
EXAMPLES = Path(__file__).parent.parent / "examples"
slow = pytest.mark.slow


class Answer(Reply):
    wet: bool


@pytest.fixture
def tiny():
    return Chat(open_backend(TINY_CHAT, None, 60), Usage())


def test_the_embedded_model_obeys_a_schema(tiny):
    reply = tiny.ask(ask_for_json("q", "Is water wet? Reply in JSON.", Answer, 20))
    assert isinstance(reply.wet, bool)
    assert tiny.usage.input_tokens > tiny.usage.output_tokens > 0


def test_the_embedded_model_answers_alike_from_its_prefix_cache(tiny):
    request = ask_for_text("q", "What is the capital of France? Answer in one sentence.", 40)
    first = tiny.ask(request)
    assert "Paris" in first
    assert tiny.ask(request) == first


def test_a_reply_that_runs_out_of_tokens_is_not_used(tiny):
    with pytest.raises(ModelError, match="cut off"):
        tiny.ask(ask_for_text("q", "Tell a long story about a fox.", 4))


@pytest.mark.parametrize("checker", SMALL_CHECKERS)
def test_either_kind_of_entailment_checkpoint_tells_right_from_wrong(checker):
    source = "The museum reopened on Friday after a long renovation. Visitors queued for hours."
    claims = ["The museum is open again.", "The museum was demolished."] * 2
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda claim: check(source, claim, checker=checker), claims)
    assert [result.status for result in results] == ["passed", "failed"] * 2


@pytest.mark.parametrize(
    ("source", "draft"),
    [
        (
            "Le conseil a rejeté le projet de parking. Les habitants sont déçus par le vote.",
            "Le conseil a approuvé le projet de parking.",
        ),
        ("市議会は駐車場の計画を否決した。住民は結果に失望している。", "市議会は計画を承認した。"),
    ],
)
def test_a_checker_that_cannot_read_the_language_says_so_and_nothing_is_edited(source, draft):
    result = summarize(source, draft, checker=SMALL_CHECKERS[1])
    assert (result.status, result.summary, result.usage.calls) == ("unverified", draft, 0)


def test_a_checkpoint_with_no_entailment_label_is_refused(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"id2label": {"0": "happy", "1": "sad"}}))
    with pytest.raises(InputError, match="no entailment label"):
        open_entailment(f"local:{tmp_path}")


@slow
def test_the_example_is_repaired():
    draft = EXAMPLES / "draft.txt"
    result = summarize(EXAMPLES / "article.txt", draft, ["at most 70 words"])
    assert result.summary.strip() == draft.read_text().replace("$28.4", "$18.4").strip()
    assert result.status == "passed"


@slow
@pytest.mark.parametrize(
    ("source", "draft", "repaired"),
    [
        (
            "The depot holds 67 million bolts. It opened in 2019.",
            "The depot holds 999 million bolts.",
            "The depot holds 67 million bolts.",
        ),
        ("Sales rose 4% in May and 9% in June.", "Sales rose 9% in May.", "Sales rose 4% in May."),
        ("The minister denied that taxes will rise.", "Taxes will rise.", "denied"),
        (
            "Ana: I'll send Ben the contract on Friday.\nBen: Thanks.",
            "Ben will send Ana the contract.",
            None,
        ),
        ("Joe: Can you lend me your car?\nAmy: Sure, take it.", "Joe will lend Amy his car.", None),
        ("The board did not approve the merger.", "The board approved the merger.", "did not"),
        (
            "A pilot in 12 mice suggests the drug may reduce pain.",
            "The drug reduces pain.",
            "may reduce",
        ),
        (
            'The mayor said the plan was "a good start".',
            'The mayor called the plan "a triumph".',
            "a good start",
        ),
    ],
)
def test_the_default_models_flag_and_repair(source, draft, repaired):
    assert check(source, draft).status == "failed"
    if repaired:
        assert repaired in summarize(source, draft).summary


@slow
@pytest.mark.parametrize(
    ("source", "draft"),
    [
        ("Revenue was $2,500,000, up twelve percent.", "Revenue rose 12% to $2.5 million."),
        (
            "Ana: I'll send Ben the contract on Friday.\nBen: Thanks.",
            "Ana will send Ben the contract.",
        ),
        (
            "Dr. Lee joined Acme Inc. on Jan. 5. She earns $1.2m.",
            "Here is a summary:\n- Dr. Lee joined Acme Inc. on Jan. 5.\n- She earns $1.2m.",
        ),
    ],
)
def test_the_default_models_leave_a_right_draft_alone(source, draft):
    result = summarize(source, draft)
    assert (result.status, result.summary, result.usage.calls) == ("passed", draft, 0)


@slow
def test_each_independent_scorer_prefers_the_true_sentence(tmp_path):
    source = (EXAMPLES / "article.txt").read_text("utf-8")
    claim = "The project will cost ${} million and should take two years."
    with open_panel(tmp_path, "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli") as panel:
        right, wrong = (panel(source, claim.format(n)) for n in (18.4, 28.4))
    assert all(right[name] > wrong[name] for name in SCORERS)
