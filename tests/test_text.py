"""Splitting, figures and splicing, as tables and as properties."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from c3e.editing import splice
from c3e.editing.cuts import cuts
from c3e.editing.edit import Edit, locate
from c3e.facts.claims import find_claims
from c3e.facts.rules import find_faults
from c3e.facts.source import Source
from c3e.text.numbers import find_figures
from c3e.text.sentences import split_sentences

PIECES = ["Dr.", "Lee", "won", "She", "3.5", ".", "!", "。", '"', " ", " ", "\n", "\r\n", "\n\n"]
PIECES += ["- ", "1. ", "# ", "Ana: ", "é", "😀", "\f", "猫", "$5m", "twenty-one", "(", ":", "İ"]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee joined Acme Inc. on Jan. 5.", "She earns $1.2m."],
        ["He moved to the U.S.", "The firm paid J. K. Smith."],
        ['"Why?" she asked.', '"It works."', "Fine!"],
        ["the cat sat .", "it was 3.5 kg ."],
        ["Il pleut.", "« Où vas-tu ? »", "Je pars."],
    ],
)
def test_sentences(sentences):
    assert [span.text for span in split_sentences(" ".join(sentences))] == sentences


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("雨が降った。猫が寝た。", 2),
        ("Hon. Ana Ruiz (Leeds, Lib.): I agree. We move on.", 2),
        ("It ended.Next came rain.", 2),
        ("A title\nThe story starts.", 2),
        ("The council met on Tuesday to hear a report by\r\nMayor Ito about the\r\nbudget.", 1),
        ("Ana: I sent it over to the office at noon today\nBen: thanks", 2),
    ],
)
def test_lines_and_scripts(text, count):
    assert len(split_sentences(text)) == count


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("$2,500,000", 2.5e6),
        ("2.5 million", 2.5e6),
        ("£3bn", 3e9),
        ("twelve per cent", 12),
        ("a hundred and six", 106),
        ("three million two hundred thousand", 3.2e6),
        ("Twenty-first", 21),
    ],
)
def test_figures(text, value):
    assert [(figure.text, figure.value) for figure in find_figures(text)] == [(text, value)]


@pytest.mark.parametrize(
    ("sentence", "span", "shortest"),
    [
        ("Wales won gold at the games in Seoul.", "Seoul", "Wales won gold at the games."),
        ("A $20m arts centre has opened.", "$20m", "An arts centre has opened."),
        ("Ruiz, who is 24, has joined the club.", "24", "Ruiz has joined the club."),
        ("On Monday, the club signed Ruiz.", "Monday", "The club signed Ruiz."),
        ("Royal Dutch Shell signed a deal.", "Dutch", "Shell signed a deal."),
        (
            "Her win at the Open in Leeds was marred by rain.",
            "Leeds",
            "Her win at the Open was marred by rain.",
        ),
        ("Five men were held in connection with a death.", "connection", "Five men were held."),
        ("Ruiz has joined Premier League side Marlow.", "Premier", "Ruiz has joined Marlow."),
        ("The large new firm is based in Seoul.", "Seoul", None),
    ],
)
def test_cuts(sentence, span, shortest):
    found = [cut.apply(sentence) for cut in cuts(sentence, locate(sentence, span))]
    assert next(iter(found), None) == shortest


def test_an_edit_mends_the_article_before_it():
    assert Edit(2, 7, "apple").apply("A grape fell.") == "An apple fell."


@given(texts)
def test_splitting_loses_no_character(text):
    spans = split_sentences(text)
    assert "".join("".join(span.text.split()) for span in spans) == "".join(text.split())


@given(texts)
def test_offsets_slice_back_to_their_text(text):
    spans = [
        *split_sentences(text),
        *find_claims(text),
        *Source(text).passages,
        *find_figures(text),
    ]
    assert all(text[span.start : span.end] == span.text for span in spans)


@given(texts)
def test_a_sentence_of_the_source_has_no_unknown_figure(text):
    source = Source(text)
    faults = [fault for p in source.passages for fault in find_faults(source, p.text)]
    assert not [fault for fault in faults if fault.rule in ("figure", "count")]


@given(
    st.lists(st.sampled_from([" ", "\n- ", "\n\n", "\r\n1. "]), min_size=2, max_size=6), st.data()
)
def test_removing_a_claim_keeps_the_others(joints, data):
    summary = "".join(f"{joint}Item {n} fell." for n, joint in enumerate(joints)).strip()
    claims = find_claims(summary)
    gone = data.draw(st.sampled_from(claims))
    left = [claim.text for claim in find_claims(splice.remove(summary, gone))]
    assert left == [claim.text for claim in claims if claim != gone]
