import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from c3e.controls.control import Control
from c3e.controls.parse import read_instructions
from c3e.errors import InputError


def read(text):
    return read_instructions([text])


@pytest.mark.parametrize(
    ("text", "unit", "minimum", "maximum"),
    [
        ("at most 280 characters", "characters", None, 280),
        ("exactly 3 sentences", "sentences", 3, 3),
        ("between 40 and 60 words", "words", 40, 60),
        ("no more than fifty words", "words", None, 50),
        ("3 bullet points", "bullets", 3, 3),
        ("We have space for 90 characters", "characters", None, 90),
        ("It must consist of 20 words, no more, no less", "words", 20, 20),
        ("over 20 words but under 50", "words", 21, 49),
        ("Write a 50-word summary.", "words", 45, 55),
        ("Give me a one-sentence summary", "sentences", 1, 1),
        ("in a sentence", "sentences", 1, 1),
        ("Keep it under a hundred and fifty words", "words", None, 149),
        ("over twenty-five words", "words", 26, None),
        ("1,000 characters or fewer", "characters", None, 1000),
        ("max. 50 words", "words", None, 50),
        ("Word limit: 80", "words", None, 80),
        ("Don\u2019t exceed 100 words", "words", None, 100),
        ("Do not write fewer than 2 sentences", "sentences", 2, None),
        ("at least 40 and at most 60 words", "words", 40, 60),
        ("Please keep the summary to about 80 words.", "words", 72, 88),
        ("two or three paragraphs", "paragraphs", 2, 3),
    ],
)
def test_lengths(text, unit, minimum, maximum):
    (control,) = read(text)
    assert (control.unit, control.minimum, control.maximum) == (unit, minimum, maximum)
    assert control.per is None


@pytest.mark.parametrize(
    ("text", "per", "maximum"),
    [
        ("each bullet under 10 words", "bullet", 9),
        ("Limit each sentence to 15 words", "sentence", 15),
        ("at most 12 words per sentence", "sentence", 12),
        ("3 bullets of at most 10 words each", "bullet", 10),
    ],
)
def test_a_limit_on_each_part_is_not_a_limit_on_the_whole(text, per, maximum):
    control = read(text)[-1]
    assert (control.per, control.maximum) == (per, maximum)


@pytest.mark.parametrize(
    ("text", "include", "exclude"),
    [
        ('Don\'t use the word "art"', [], ["art"]),
        ("don't mention the police", [], ["police"]),
        ("Avoid mentioning Tesla or Musk", [], ["Tesla", "Musk"]),
        ("The word \u201cvery\u201d must not appear", [], ["very"]),
        ("Mention the 2031 merger", ["2031 merger"], []),
        (
            "Include the keywords solar, wind and grid storage",
            ["solar", "wind", "grid storage"],
            [],
        ),
        ("Include \"stop, and think\" and 'it's'", ["stop, and think", "it's"], []),
        ('Use the phrase "at most 5 words"', ["at most 5 words"], []),
        ("Keywords: Ana, Ben", ["Ana", "Ben"], []),
    ],
)
def test_keywords(text, include, exclude):
    (control,) = read(text)
    assert (control.include, control.exclude) == (include, exclude)


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("focus on the first 3 sentences", "focus", "the first 3 sentences"),
        (
            "Focus on the positive and negative effects",
            "focus",
            "the positive and negative effects",
        ),
        ("Use a calm and measured tone", "tone", "calm and measured"),
        ("Write in the first person", "perspective", "first person"),
        ("From the victim's perspective", "perspective", "the victim"),
        ("in plain English", "style", "plain English"),
        ("Translate to German", "language", "German"),
        ("Write it as a single paragraph", "format", "paragraph"),
        ("Don't use bullet points", "format", "prose"),
        ("as a numbered list", "format", "numbered"),
    ],
)
def test_other_kinds(text, kind, value):
    assert [(c.kind, c.value) for c in read(text)] == [(kind, value)]


@pytest.mark.parametrize(
    "text",
    [
        "don't mention any names",
        "Mention the price",
        "use the words of the author",
        'Use "x" or "y"',
        'Use the word "art" at most twice',
        'Use "client" instead of "customer"',
        "For each speaker, write 2 sentences",
        "If it is long, use 3 sentences",
        "One paragraph and 3 bullets",
        "Include one sentence about the causes",
        "Make it 20 words shorter",
        "Keep 2 sentences of the draft",
        "don't write 3 sentences",
        "Avoid jargon and bullet points",
        "Don't be formal",
        "not in French",
        "Résumez en 50 mots",
    ],
)
def test_what_is_not_wholly_understood_is_kept_whole(text):
    assert [(c.kind, c.instruction) for c in read(text)] == [("other", text)]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        (
            "Limit to 2 sentences, focus on the causes, and don't mention the police",
            "length focus keywords",
        ),
        ("At most 5 words, and name all eight board members", "length other"),
        ("Write a formal 50-word summary in French focusing on tax", "tone length language focus"),
        ("Focus on cost, risk and schedule; no more than 60 words", "focus length"),
        ("- Be concise.\n- Mention Dr. Lee. No bullet points!", "style keywords format"),
        ("Focus on the causes in 2 sentences", "focus length"),
    ],
)
def test_several_to_a_sentence(text, kinds):
    assert [control.kind for control in read(text)] == kinds.split()


@pytest.mark.parametrize(
    "items",
    [
        ["at least 100 words, at most 50 words"],
        ["exactly 2 sentences", "3 bullet points"],
        ["at least 300 words", "at most 280 characters"],
        ['include "modern art"', 'avoid "Art"'],
        ["in French", "in German"],
        ["one paragraph", "3 bullets"],
        ["first person", "third person"],
        [{"kind": "keywords", "include": ["a"], "exclude": ["a"]}],
    ],
)
def test_contradictions_are_refused(items):
    with pytest.raises(InputError, match="contradictory"):
        read_instructions(items)


@pytest.mark.parametrize(
    ("item", "message"),
    [
        ({"kind": "length", "unit": "words"}, "needs a 'unit', and"),
        ({"kind": "length", "unit": "words", "max": 3}, "max"),
        ({"kind": "tone", "value": "dry", "maximum": 3}, "no 'maximum'"),
        ({"kind": "keywords", "include": [" "]}, "include"),
        ("at most 0 words", "no summary can meet"),
        ("x" * 2001, "over 2,000 characters"),
        ("; ".join(f"use 'w{n}'" for n in range(51)), "over the limit of 50 instructions"),
    ],
)
def test_bad_controls_are_refused(item, message):
    with pytest.raises(InputError, match=message):
        read_instructions([item])


def test_a_typed_control_gains_a_wording_and_survives_json():
    (control,) = read_instructions([{"kind": "length", "unit": "words", "maximum": 60}])
    assert control.instruction == "Write at most 60 words"
    assert read_instructions([Control.model_validate_json(control.model_dump_json())]) == [control]


PARTS = [
    *"at most 9 words|3 bullets|focus on|don't|mention|the word|in French|tone|each".split("|"),
    *[",", "and", ";", ".", '"', "or", "in", "no", "\n", "(", "İ"],
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PARTS), max_size=7), st.lists(st.sampled_from(PARTS), max_size=7))
def test_an_unknown_word_is_never_dropped(before, after):
    try:
        controls = read(" ".join([*before, "zorblat", *after]))
    except InputError:
        return
    assert any("zorblat" in control.instruction for control in controls)


@pytest.mark.parametrize(
    ("text", "include", "exclude"),
    [
        ('Weave in "tide" somewhere', ["tide"], []),
        ('Don\'t forget the word "tide"', ["tide"], []),
        ('Steer clear of the word "tide"', [], ["tide"]),
        ('"tide" and "flood" must not appear in it', [], ["tide", "flood"]),
    ],
)
def test_keyword_idioms(text, include, exclude):
    [control] = read_instructions([text])
    assert (control.include, control.exclude) == (include, exclude)
