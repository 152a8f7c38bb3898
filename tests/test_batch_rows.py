import csv
import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from c3e import InputError
from c3e.batch.rows import RowReader

SOURCE = 'Zoë said "no", twice;\nthe café cost £5.'


@pytest.fixture
def read(tmp_path):
    def read(content, name="rows.csv", need_drafts=False, **columns):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(RowReader(path, columns, need_drafts=need_drafts))

    return read


def sheet(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_csv_as_spreadsheets_save_it(read, delimiter, encoding):
    rows = [
        ["Export of 3 March", "", "", "", ""],
        [],
        [" ID", "Source ", "Draft", "Instructions", ""],
        ["007", SOURCE, "", "at most 9 words\none sentence", ""],
        ["", "", "", "", ""],
        ["b", "Short row."],
    ]
    first, second = read(f"sep={delimiter}\r\n{sheet(rows, delimiter=delimiter)}".encode(encoding))
    instructions = ["at most 9 words", "one sentence"]
    assert first.id == "007"
    assert first.request == {"source": SOURCE, "draft": None, "instructions": instructions}
    assert (second.id, second.request["source"], second.problem) == ("b", "Short row.", None)


@settings(
    derandomize=True,
    max_examples=50,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(st.text('ab é,;|\t"\n'), min_size=1, max_size=4), st.sampled_from(",;\t|"))
def test_any_cell_comes_back_as_written(read, cells, delimiter):
    sources = [f"x{cell}x" for cell in cells]
    rows = read(sheet([("id", "source"), *enumerate(sources)], delimiter=delimiter))
    assert [row.request["source"] for row in rows] == sources


def test_named_columns_and_a_long_cell(read):
    long = "It opened. " * 20_000 + "End."
    text = sheet([["Ticket no", "Body", "source"], [4, long, "email"]])
    (row,) = read(text, id="ticket_no", source="Body")
    assert (row.id, row.request["source"]) == ("4", long)


def test_rows_with_no_id_are_named_by_position(read):
    assert [row.id for row in read("source\nOne.\n\nTwo.\n")] == ["row 2", "row 4"]


def test_an_unquoted_comma_is_an_error_rather_than_a_cut_source(read):
    bad, good = read("id,source\n1,It opened, then closed.\n2,Fine.\n")
    assert "more cells" in bad.problem
    assert good.problem is None


def test_bad_json_lines_are_rows_with_a_problem(read):
    lines = [
        '{"id": 1, "source": "A\u2028B.", "instructions": "one sentence", "other": 3}',
        '{"id": 2, "source": ',
        "",
        '{"id": 3, "source": null}',
        '{"id": 4, "source": "A.", "draft": 5}',
        '{"id": [5], "source": "A."}',
    ]
    good, *bad = read("\r\n".join(lines), "rows.jsonl")
    assert good.request == {"source": "A\u2028B.", "draft": None, "instructions": ["one sentence"]}
    assert [row.id for row in bad if row.problem] == ["line 2", 3, 4, "line 6"]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", {}, "no rows"),
        ("id,source\n", {}, "no rows"),
        ("Title\nid;body\n1;A.", {}, "no column 'source' .it has 'id', 'body'.*--source-column"),
        ('{"id": 1, "body": "A."}', {}, "it has 'id', 'body'.*--source-column"),
        ("id,source\n1,A.", {"need_drafts": True}, "--draft-column"),
        ("id,source\n1,A.", {"id": "key"}, "no column 'key'"),
        ("id,source,source\n1,A.,B.", {}, "two columns"),
        ('id,source\n1,A.\n2,"B.\n3,C.', {}, "row 3 .* quotation mark"),
        (json.dumps([{"id": 1, "source": "A."}], indent=2), {}, "one object on each line"),
        (b"PK\x03\x04", {}, "save the sheet as CSV"),
    ],
)
def test_refusals(read, content, options, cause):
    with pytest.raises(InputError, match=cause):
        read(content, **options)
