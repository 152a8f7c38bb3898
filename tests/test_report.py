import weakref

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from c3e.errors import InputError
from c3e.report import render_batch, render_result
from c3e.report.batch import MOST_LISTED
from c3e.report.marks import pieces, word_diff
from tests.report_samples import SOURCE, result_of, row_of

words = st.text("ab \n日🙂", max_size=20)


@given(words, st.data())
def test_pieces_keep_the_text_and_give_each_character_its_claims(text, data):
    offset = st.integers(0, len(text))
    drawn = data.draw(st.lists(st.tuples(offset, offset, st.integers(0, 2))))
    spans = [(min(a, b), max(a, b), claim) for a, b, claim in drawn]
    found = [(letter, piece.claims) for piece in pieces(text, spans) for letter in piece.text]
    assert found == [
        (letter, sorted({claim for start, end, claim in spans if start <= at < end}))
        for at, letter in enumerate(text)
    ]


@given(words, words)
def test_a_diff_holds_both_versions(before, after):
    edits = list(word_diff(before, after))
    assert "".join(text for kind, text in edits if kind != "removed") == after
    old = "".join(text for kind, text in edits if kind != "added")
    assert "".join(old.split()) == "".join(before.split())


@pytest.mark.parametrize(
    ("before", "after", "changed"),
    [
        ("It costs $28.4 million.", "It costs $18.4 million.", ["$28.4", "$18.4"]),
        ("売上は増えた。", "売上は減った。", ["増え", "減っ"]),
        ("One. Two.", "One.\nTwo.", []),
    ],
)
def test_a_diff_marks_only_the_words_that_changed(before, after, changed):
    assert [text.strip() for kind, text in word_diff(before, after) if kind != "same"] == changed


def test_the_page_tells_the_whole_result():
    page = lxml.html.fromstring(render_result(result_of(SOURCE), SOURCE))
    assert page.get_element_by_id("source").text_content() == SOURCE
    assert page.get_element_by_id("summary").text_content() == result_of(SOURCE).summary
    text = " ".join(page.body.text_content().split())
    for part in (
        "2 of 3 sentences supported. 1 of 3 instructions met.",
        "Contradicted The source says 3 March. (circumstance error: “9 March”)",
        "Not met name the owner",
        "Not checked be formal",
        "Edit 1 Returned Factuality 3/5 · Adherence 3/5",
        "Editor: locate errors The figure differs.",
        "Tokens in1,200",
        "Checker llm",
    ):
        assert part in text
    assert [e.text for e in page.xpath("//article//del | //article//ins")] == ["999", "67"]


def test_a_run_that_failed_before_any_summary_says_so():
    empty = {"summary": "", "claims": [], "rounds": [], "factuality": None, "error": "no reply"}
    page = lxml.html.fromstring(render_result(result_of(SOURCE).model_copy(update=empty), SOURCE))
    assert page.findtext(".//h1") == "Error"
    assert "no reply" in page.text_content()


def test_another_source_is_refused():
    with pytest.raises(InputError, match="not in this source"):
        render_result(result_of(SOURCE), "Preface. " + SOURCE)


def test_a_batch_lists_the_worst_first():
    rows = [
        row_of("fine", status="passed"),
        row_of("unsure", status="unverified", factuality=None),
        row_of("poor"),
        row_of("poor too"),
        row_of("awful", factuality=1),
        {"id": 7, "error": "source is missing"},
    ]
    page = lxml.html.fromstring(render_batch(rows))
    assert page.xpath("//summary/b/text()") == ["7", "awful", "poor", "poor too", "unsure", "fine"]
    assert page.findtext(".//h1") == "1 of 6 rows passed"
    assert "Tokens in6,000" in page.text_content()
    assert "Only the worst" not in page.text_content()
    assert "0 of 0 rows" in render_batch([])


def test_a_large_batch_holds_only_the_rows_that_it_lists():
    class Watched(dict):
        pass

    alive, passed, most = weakref.WeakValueDictionary(), row_of("", status="passed"), 0

    def rows():
        nonlocal most
        for number in range(99_999):
            alive[number] = row = Watched(passed, id=number)
            most = max(most, len(alive))
            yield row
        yield row_of("last")

    page = lxml.html.fromstring(render_batch(rows()))
    assert most < MOST_LISTED + 5
    assert page.xpath("//summary/b/text()")[:2] == ["last", "0"]
    assert f"Only the worst {MOST_LISTED} of 100,000 rows" in page.text_content()
