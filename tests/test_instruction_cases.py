"""Instructions on which similar tools fail, each run through the whole graph."""

import re

import pytest

from c3e import InputError, check, summarize
from c3e.facts.llm_checker import LLMChecker
from evals.scripted import judge_by_words

CLOSED = "The harbour bridge closed on Monday after a storm tore cables from its northern tower."
CAUSE = "Rust had weakened the cables over many years of neglect."
POLICE = "The police turned back hundreds of drivers at both ends of the bridge."
REPAIRS = "Mia Holt, the chief engineer, said repairs to the bridge will take six weeks."
FERRY = "A free ferry will carry commuters across the harbour every twenty minutes."
SHOPS = "Shops near the quay reported their quietest trading day since the winter."
SENTENCES = [CLOSED, CAUSE, POLICE, REPAIRS, FERRY, SHOPS]
SOURCE = " ".join(SENTENCES)

BOARD = "The board members are Ames, Bose, Cruz, Diaz, Egan, Frey, Gill and Hart."
PARTY, START, ART = "The party met at noon.", "Talks start on Friday.", "Art was not discussed."

FRENCH = [
    "Le pont du port a fermé lundi après une violente tempête.",
    "Les réparations dureront six semaines, selon les ingénieurs de la ville.",
    "Un bac gratuit transportera les habitants toutes les vingt minutes.",
]
JAPANESE = [
    "港の橋は嵐のため月曜日に閉鎖された。",
    "修理には六週間かかると技師は話している。",
    "無料の渡し船が二十分ごとに住民を運ぶ。",
]
LANGUAGES = pytest.mark.parametrize(
    ("sentences", "gap"), [(FRENCH, " "), (JAPANESE, "")], ids=["French", "Japanese"]
)


def rule_on_instructions(server, verdict):
    """Facts and instructions are both judged by requests of the kind "judge"."""

    def reply(call):
        numbers = re.findall(r"^(\d+)\. ", call.section("instructions"), re.MULTILINE)
        rulings = [{"number": int(n), "reason": "RULING", "verdict": verdict} for n in numbers]
        return {"verdicts": rulings} if rulings else judge_by_words(call)

    server.script("judge", reply)


def writes(server, summary):
    server.script("draft", {"choose_points": "POINTS", "summary": summary})


def rewrites(server, summary):
    server.script("plan", {"plan": "PLAN", "summary": summary})


@pytest.mark.parametrize("draft", [SOURCE, None], ids=["long draft", "no draft"])
@pytest.mark.parametrize(
    ("instruction", "holds"),
    [
        ("at most 280 characters", lambda text: len(text) <= 280),
        ("exactly 3 sentences", lambda text: text.count(".") == 3),
        ("between 40 and 60 words", lambda text: 40 <= len(text.split()) <= 60),
        ("no more than fifty words", lambda text: len(text.split()) <= 50),
        ("3 bullet points", lambda text: [line[:2] for line in text.split("\n")] == ["- "] * 3),
    ],
)
def test_a_length_is_met_in_whole_sentences_by_a_model_that_cannot_count(
    server, instruction, holds, draft
):
    result = summarize(SOURCE, draft, [instruction])
    assert holds(result.summary)
    assert (result.status, [control.met for control in result.controls]) == ("passed", [True])
    assert all(claim.text.endswith(".") for claim in result.claims)
    assert not any(call.section("instructions") for call in server.calls if call.kind == "judge")


def test_three_instructions_in_one_sentence_are_each_reported(server):
    rule_on_instructions(server, "met")
    instruction = "Limit to 2 sentences, focus on the causes, and don't mention the police"
    result = summarize(SOURCE, f"{CLOSED} {CAUSE} {POLICE}", [instruction])
    assert [(control.kind, control.met) for control in result.controls] == [
        ("length", True),
        ("focus", True),
        ("keywords", True),
    ]
    assert (result.summary, result.status) == (f"{CLOSED} {CAUSE}", "passed")
    assert [(change.before, change.after) for change in result.changes] == [(POLICE, "")]


def test_a_banned_word_is_allowed_inside_other_words(server):
    draft = f"{PARTY} {START}"
    result = summarize(f"{draft} {ART}", draft, ['Don\'t use the word "art"'])
    assert (result.summary, result.status, server.calls) == (draft, "passed", [])


def test_a_banned_word_is_banned_with_a_capital(server):
    text, ban = f"{PARTY} {START} {ART}", ['Don\'t use the word "art"']
    assert check(text, text, ban).controls[0].met is False
    result = summarize(text, text, ban)
    assert (result.summary, result.status) == (f"{PARTY} {START}", "passed")


@pytest.mark.parametrize("draft", [BOARD, "The board met.", None])
def test_instructions_that_cannot_all_be_met_fail_by_name_before_the_cap(server, draft):
    rule_on_instructions(server, "met")
    instruction = "At most 5 words, and name all eight board members"
    result = summarize(f"The board met. {BOARD}", draft, [instruction])
    assert (result.status, result.stop_reason) == ("failed", "no_progress")
    assert [c.instruction for c in result.controls] == instruction.split(", and ")
    assert any(control.met is False and control.detail for control in result.controls)


@pytest.mark.parametrize(
    "instructions",
    [["at least 100 words, at most 50 words"], ["at least 100 words", "at most 50 words"]],
)
def test_contradictory_lengths_are_refused_before_any_call(server, instructions):
    with pytest.raises(InputError, match=r"contradictory.*100 words.*50 words"):
        summarize(SOURCE, instructions=instructions)
    assert not server.calls


@pytest.mark.parametrize("draft", [CLOSED, None], ids=["draft", "no draft"])
def test_nothing_is_invented_to_mention_what_the_source_lacks(server, draft):
    invented = f"{CLOSED} A merger follows in 2031."
    writes(server, invented)
    rewrites(server, invented)
    result = summarize(SOURCE, draft, ["Mention the 2031 merger"])
    assert (result.summary, result.status, result.controls[0].met) == (CLOSED, "failed", False)
    assert "source does not mention" in result.controls[0].detail


@LANGUAGES
def test_a_summary_is_asked_for_in_the_sources_language_and_is_split(server, sentences, gap):
    writes(server, gap.join(sentences[:2]))
    result = summarize(gap.join(sentences))
    assert "source's language" in server.calls[0].prompt
    assert ([claim.text for claim in result.claims], result.status) == (sentences[:2], "passed")


@LANGUAGES
def test_a_checker_that_cannot_read_the_language_edits_nothing(server, monkeypatch, sentences, gap):
    monkeypatch.setattr(LLMChecker, "reads", lambda _, language: language == "English")
    draft = gap.join(sentences[:2]).replace("lundi", "jeudi").replace("月曜日", "木曜日")
    result = summarize(gap.join(sentences), draft)
    assert (result.summary, result.status, result.changes) == (draft, "unverified", [])
    assert "cannot read" in result.claims[0].reason
    assert not server.calls
