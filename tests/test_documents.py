import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from c3e import InputError, load_document
from c3e.documents import read_document
from c3e.limits import MAX_SOURCE_CHARS, MAX_UNPACKED_BYTES

TEXT = "# Café news\n\n- Zoë said “it\u2019s a good start”.  \n- It cost £5 <b>&amp;</b> more.\n"


@pytest.fixture
def load(tmp_path):
    def load(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_document(path)

    return load


def pdf(*pages, padding=0, **encryption):
    def dictionary(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    font = dictionary(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    writer = PdfWriter()
    for text in pages:
        page = writer.add_blank_page(600, 800)
        page[NameObject("/Resources")] = dictionary(Font=dictionary(F1=font))
        lines = " ".join(f"({line}) Tj 0 -14 Td" for line in text.splitlines())
        stream = DecodedStreamObject()
        stream.set_data(f"BT /F1 12 Tf 50 750 Td {lines} ET".encode() + b" " * padding)
        page.replace_contents(stream.flate_encode(level=1))
    if encryption:
        writer.encrypt(algorithm="AES-128", **encryption)
    writer.write(buffer := io.BytesIO())
    return buffer.getvalue()


def archive(name, content):
    with zipfile.ZipFile(
        buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as file:
        file.writestr(name, content)
    return buffer.getvalue()


def docx(body):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return archive(
        "word/document.xml",
        f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>',
    )


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman"]
)
def test_a_draft_is_the_same_however_it_was_saved(load, encoding, newline):
    assert load("draft.md", TEXT.replace("\n", newline).encode(encoding)) == TEXT


def test_nul_padding_is_dropped(load):
    assert load("export.txt", f"{TEXT}\0{TEXT}") == TEXT * 2


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(load, encoding):
    text = "The depot holds bolts.\n" * 30_000 + TEXT
    assert load("long.txt", text.encode(encoding)) == text


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), min_size=1))
def test_utf8_comes_through_unchanged(text):
    assert read_document(io.BytesIO(f"Note: {text}\n".encode()), ".md") == f"Note: {text}\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.txt", "One.\fTwo."), ("a.html", "<pre>One.&#12;Two.\f</pre>"), ("a.log", "One.\fTwo.")],
)
def test_only_a_pdf_has_form_feeds(load, name, content):
    text = load(name, content)
    assert "\f" not in text
    assert text.split() == ["One.", "Two."]


@pytest.mark.parametrize(
    ("markup", "blocks"),
    [
        (
            "<h1>News</h1><p>It <b>op</b>ened\n in&nbsp;May.<p>Next",
            "News\n\nIt opened in May.\n\nNext",
        ),
        ("<title>T</title><style>p{}</style><script>x</script><nav>Home</nav>Hi<!-- c -->", "Hi"),
        ("<p hidden>No<p>Yes<div style='display: none'><b>No</b></div>", "Yes"),
        ("<ul><li>One<li><p>Two</ul>Three", "- One\n\n- Two\n\nThree"),
        ("<table><tr><th>Month<th>Sales<tr><td><p>May<td>4%</table>", "Month | Sales\n\nMay | 4%"),
        ("<table><tr><td>May<td><td>4%</table>", "May |  | 4%"),
        ("Ana: Hi.<br>Ben: Hello.", "Ana: Hi.\nBen: Hello."),
        ("10<sup>6</sup> bolts on the 3<sup>rd</sup>", "10^6 bolts on the 3rd"),
        ('<meta charset="iso-8859-1"><p>Cafe\u0301</p></body></html><p>After', "Café\n\nAfter"),
        ("<div>" * 3000 + "Deep", "Deep"),
    ],
    ids=range(10),
)
def test_html(load, markup, blocks):
    assert load("page.HTML", markup) == blocks + "\n"


def test_a_layout_table_keeps_its_paragraphs(load):
    long = "It opened in May. " * 40
    text = load("a.html", f"<table><tr><td>Menu<td><p>{long}<p>The end.</table>")
    assert text == f"Menu\n\n{long.strip()}\n\nThe end.\n"


def test_docx_with_a_table_and_tracked_changes(load):
    cells = "".join(f"<w:tc><w:p>{run(text)}</w:p></w:tc>" for text in ("May", "4%"))
    body = (
        f"<w:p>{run('Zoë ')}<w:del><w:r><w:delText>lost</w:delText></w:r></w:del>"
        f"<w:ins>{run('won')}</w:ins>{run(' &lt;b&gt;.')}</w:p>"
        f"<w:tbl><w:tr>{cells}</w:tr></w:tbl><w:p>{run('End.')}</w:p>"
    )
    assert load("a.docx", docx(body)) == "Zoë won <b>.\n\nMay | 4%\n\nEnd.\n"


def test_every_pdf_page_ends_with_a_form_feed(load):
    assert load("a.pdf", pdf("One\nline.", "", "Three.")) == "One\nline.\n\f\fThree.\n\f"


def test_pdf_words_broken_at_a_line_end_are_mended(load):
    text = load("a.pdf", pdf("The merger and the mer-\nger are well-\nknown."))
    assert text == "The merger and the merger are well-\nknown.\n\f"


def test_a_pdf_that_only_restricts_editing_opens(load):
    assert load("a.pdf", pdf("Hi.", user_password="", owner_password="x")) == "Hi.\n\f"


VTT = """WEBVTT

NOTE not speech

a1
00:01.000 --> 00:02.000 align:start
<v Ana Lee>I'll send the</v>

00:02.000 --> 00:03.000
<v Ana Lee><i>contract</i> to R&amp;D
on Friday.</v>

00:03.000 --> 00:04.000
<v.loud ben>No.

00:04.000 --> 00:05.000
<v.loud ben>No.
"""
SRT = """1
00:00:01,000 --> 00:00:02,000
{\\an8}Ana: It fell to
-5 degrees in

2
00:00:02,000 --> 00:00:03,000
2019

3
00:00:03,000 --> 00:00:04,000
- Was 2 < 3?
- <font color="red">Yes.</font>
"""
ROLLING = """WEBVTT

00:01.000 --> 00:02.000
we<00:01.500><c> chose</c>

00:02.000 --> 00:02.010
we chose

00:02.010 --> 00:03.000
we chose
Postgres
"""


@pytest.mark.parametrize(
    ("name", "content", "speech"),
    [
        ("a.vtt", VTT, "Ana Lee: I'll send the contract to R&D on Friday.\n\nBen: No. No.\n"),
        ("a.srt", SRT, "Ana: It fell to -5 degrees in 2019\n\nWas 2 < 3?\n\nYes.\n"),
        ("a.vtt", ROLLING, "we chose Postgres\n"),
    ],
    ids=["voices", "srt", "rolling"],
)
def test_cues_become_running_speech(load, name, content, speech):
    assert load(name, content) == speech
    assert load(name, content.replace("\n", "\r\n").encode("utf-16")) == speech
    assert load("no-suffix", content) == speech


REFUSED = {
    "empty.txt": (lambda: b"", "no text"),
    "blank.md": (lambda: " \n\n".encode("utf-8-sig"), "no text"),
    "script.html": (lambda: "<script>x</script>", "no text"),
    "picture.txt": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary"),
    "mixed.txt": (lambda: (TEXT * 4000).encode() + b"\xe9 ", "not valid utf-8"),
    "scan.pdf": (lambda: pdf("", ""), "OCR"),
    "locked.pdf": (lambda: pdf("Hi.", user_password="x"), "password"),
    "cut.pdf": (lambda: pdf("Hi.")[:200], "damaged"),
    "packed.pdf": (lambda: pdf("Hi.", padding=MAX_UNPACKED_BYTES), "limit of 50 MB"),
    "cut.docx": (lambda: docx("")[:60], "damaged"),
    "sheet.xlsx": (lambda: archive("xl/workbook.xml", "<a/>"), "not a Word document"),
    "locked.docx": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "password"),
    "packed.docx": (lambda: docx(" " * MAX_UNPACKED_BYTES), "limit of 50 MB"),
    "note.rtf": (lambda: r"{\rtf1 Hi}", "RTF"),
    "prose.srt": (lambda: "Just words.", "not valid VTT or SRT"),
    "timing.vtt": (lambda: VTT.replace("00:03.000 -->", "00:03 -->"), "timing"),
    "long.txt": (lambda: "a" * (MAX_SOURCE_CHARS + 1), "5,000,000 characters"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_is_one_line_with_the_file_and_the_cause(load, name):
    content, cause = REFUSED[name]
    with pytest.raises(InputError, match=f"^cannot read .*{name}: .*{cause}.*$"):
        load(name, content())


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        load_document(tmp_path / "gone.txt")
    with pytest.raises(InputError, match="directory"):
        load_document(tmp_path)
