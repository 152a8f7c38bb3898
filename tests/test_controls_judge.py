import json

import pytest
from langchain_core.messages import AIMessage

from c3e.controls.count import count, measure, word_budget
from c3e.controls.interpret import interpret
from c3e.controls.judge import adherence, judge_controls
from c3e.controls.parse import read_instructions
from c3e.facts.source import Source
from c3e.models.backend import Backend
from c3e.models.chat import Chat
from c3e.result import ControlResult, Usage
from c3e.text.language import language_of

SOURCE = Source("The police closed the bridge after a storm. The board met on Monday.")


class Replies(Backend):
    window = 8000

    def __init__(self, name, replies):
        self.name, self.replies = name, list(replies)

    def send(self, request):
        return AIMessage(json.dumps(self.replies.pop(0)))


def chat(*replies, name="big-70b"):
    return Chat(Replies(name, replies), Usage())


def judge(text, summary, model):
    return judge_controls(read_instructions([text]), summary, SOURCE, model)


@pytest.mark.parametrize(
    ("unit", "text", "amount"),
    [
        ("words", "It's a well-known U.S. firm - worth $1.2m.", 7),
        ("words", "1. the vote failed .\n2. it was close .", 6),
        ("words", "合併を承認した。", 7),
        ("sentences", "Here is a summary:\n- Dr. Lee joined Acme Inc. on Jan. 5.\n- She left.", 2),
        ("sentences", "合併を承認した。株価は上がった。", 2),
        ("characters", " né 😀\n", 4),
        ("bullets", "Points:\n- One. Two.\n* Three.\n3) Four.", 3),
        ("paragraphs", "One.\r\n\r\nTwo.\nThree.", 2),
    ],
)
def test_counting_rules(unit, text, amount):
    assert measure(unit, text) == amount


@pytest.mark.parametrize(
    ("instruction", "summary", "met"),
    [
        ('Don\'t use the word "art"', "The party will start.", True),
        ('Don\'t use the word "art"', "Art is long.", False),
        ('Include "5"', "It rose 2.5% to 5,000.", False),
        ('Include "C++"', "It is written in C.", False),
        ('Include "cafe society"', "Café\nsociety met.", True),
        ('Include "合併"', "取締役会は合併を承認した。", True),
        ("Mention the 2031 merger", "The merger closes in 2031.", True),
        ("Mention the 2031 merger", "The merger failed. It is 2031.", False),
        ("Don't mention the protest", "Protests spread.", False),
        ("Don't mention Ana Silva", "Silva resigned.", False),
        ("Don't mention the US", "They told us.", True),
        ("at most 3 bullets", "No list here.", False),
        ("each bullet under 3 words", "- One two.\n- One two three.", False),
        ("use bullet points", "It rained.\n\n- It snowed.", False),
        ("use bullet points", "Summary:\n- It snowed.", True),
        ("one paragraph", "It rained.\n\nIt snowed.", False),
        ("in French", "Le conseil a approuvé la fusion.", True),
        ("in French", "The board said that the merger was approved.", False),
        ("third person", 'The mayor said "we will win" after the vote.', True),
        ("third person", "We think that the vote was fair.", False),
        ("first person", "The reign of Elizabeth I ended with the war.", False),
        ("first person", "After the vote I left the hall.", True),
    ],
)
def test_counted_controls(instruction, summary, met):
    (control,) = read_instructions([instruction])
    assert count(control, summary).met is met


@pytest.mark.parametrize(
    ("text", "budget"), [("at least 9 words", None), ("2 sentences; under 41 words", 40)]
)
def test_word_budget(text, budget):
    assert word_budget(read_instructions([text])) == budget


def test_soft_controls_share_one_call_and_a_missing_verdict_is_null():
    model = chat({"verdicts": [{"number": 2, "reason": "Slang.", "verdict": "unmet"}]})
    results = judge("Focus on the storm, at most 9 words, formal tone", "It shut, yo.", model)
    assert [result.met for result in results] == [None, True, False]
    assert (results[2].detail, model.usage.calls) == ("Slang.", 1)


def test_an_unusable_reply_is_null():
    assert judge("formal tone", "It shut.", chat("yes", "yes"))[0].met is None


def test_a_small_model_is_never_asked():
    model = chat(name="tiny-1b")
    controls = interpret(read_instructions(["formal tone", "Make it rhyme"]), model)
    assert [r.met for r in judge_controls(controls, "It shut.", SOURCE, model)] == [None, None]


def test_a_keyword_that_the_source_lacks_fails_with_the_reason():
    (result,) = judge("Mention the 2031 merger", "The board met.", chat())
    assert result.met is False
    assert "source does not mention" in result.detail


@pytest.mark.parametrize("text", ["Mention the weather", "Don't mention the weather"])
def test_a_topic_that_the_source_never_spells_out_is_not_counted(text):
    assert judge(text, "A storm closed the bridge.", chat(name="tiny-1b"))[0].met is None


def test_five_words_cannot_name_eight_people():
    results = judge("At most 5 words, and name all eight board members", "It met.", chat())
    assert [result.met for result in results] == [True, False]


def reading(number, **fields):
    empty = {"unit": None, "minimum": None, "maximum": None, "include": [], "exclude": []}
    return {"number": number, "reason": "Because.", "value": "", **empty, **fields}


def test_a_strong_model_types_the_rest_but_cannot_invent_or_contradict():
    readings = [
        reading(1, kind="length", unit="words", maximum=50),
        reading(2, kind="keywords", exclude=["Smith"]),
        reading(3, kind="length", unit="words", minimum=90),
    ]
    controls = read_instructions(["50 mots au plus", "no names", "go on a bit"])
    typed = interpret(controls, chat({"readings": readings}))
    assert [control.kind for control in typed] == ["length", "other", "other"]
    assert [c.instruction for c in typed] == [c.instruction for c in controls]


@pytest.mark.parametrize(
    ("verdicts", "score"),
    [([], None), ([None], None), ([True, None], 5), ([True, False], 3), ([False] * 5, 1)],
)
def test_adherence(verdicts, score):
    results = [ControlResult(instruction="", kind="other", met=m, detail="") for m in verdicts]
    assert adherence(results) == score


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The board did not approve the merger.", "English"),
        ("Le maire a démissionné.", "French"),
        ("Der Vorstand hat die Fusion genehmigt.", "German"),
        ("Acme Corp の取締役会は合併を承認した。", "Japanese"),
        ("董事会批准了合并。", "Chinese"),
        ("", None),
    ],
)
def test_language_of(text, language):
    assert language_of(text) == language


@pytest.mark.parametrize(
    "text",
    [
        "Can't log in.",
        "Borussia Dortmund beat Bayern München 2-1.",
        "juan mata , ander herrera , angel di maria score",
        "Ana: lol ok\nBen: brb gtg",
    ],
)
def test_english_is_never_taken_for_another_language(text):
    assert language_of(text) in ("English", None)
