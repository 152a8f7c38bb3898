"""Open a file, choose its reader, and refuse what cannot be read."""

import io
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from c3e.documents.decode import open_text
from c3e.documents.docx import read_docx
from c3e.documents.html import read_html
from c3e.documents.pdf import read_pdf
from c3e.documents.subtitles import read_subtitles
from c3e.errors import InputError
from c3e.limits import MAX_FILE_BYTES, MAX_SOURCE_CHARS

_VERBATIM = (".txt", ".md", ".markdown")
_HTML = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b", re.IGNORECASE)
_SRT = re.compile(r"\s*\d+ *\n\d+:\d\d:\d\d[,.]\d+ *-->")
_UNSUPPORTED = {
    b"\xd0\xcf\x11\xe0": "it is a password-protected or old-format Office file; "
    "save it as DOCX with no password",
    b"{\\rtf": "it is RTF; save it as DOCX or plain text",
}


def load_document(path: str | os.PathLike[str]) -> str:
    """The text of a plain text, Markdown, HTML, PDF, DOCX, VTT or SRT file.

    Each page of a PDF ends with a form feed, and no other text holds one.
    Raises `InputError` for a file that is missing, empty, unreadable or too large.
    """
    with reading(path), Path(path).open("rb") as file:
        return read_document(file, Path(path).suffix.lower())


def read_document(file: BinaryIO, suffix: str = "") -> str:
    """`load_document` for an open file. With no `suffix`, the content decides the format."""
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"it is over the limit of {MAX_FILE_BYTES // 10**6} MB; split it")
    text = _extract(data, suffix) if data else ""
    if not text.strip():
        raise InputError("it holds no text; check that it is the right file")
    if len(text) > MAX_SOURCE_CHARS:
        raise InputError(f"it is over the limit of {MAX_SOURCE_CHARS:,} characters; split it")
    return text


@contextmanager
def reading(name: str | os.PathLike[str]) -> Iterator[None]:
    """Put the file's name in front of whatever goes wrong while it is read."""
    try:
        yield
    except InputError as error:
        raise InputError(f"cannot read {name}: {error}") from None
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise InputError(f"cannot read {name}: {cause}; give a readable file's path") from None


def _extract(data: bytes, suffix: str) -> str:
    for signature, problem in _UNSUPPORTED.items():
        if data.startswith(signature):
            raise InputError(problem)
    if data.startswith(b"%PDF-") or suffix == ".pdf":
        return _compose(read_pdf(data))
    if data.startswith(b"PK\x03\x04") or suffix == ".docx":
        return _compose(read_docx(data))
    with open_text(io.BytesIO(data)) as file:
        # Fixed-width exports pad their text with NUL.
        text = file.read().replace("\f", "\n").replace("\0", "")
    if suffix in _VERBATIM or not text.strip():
        return text
    if suffix in (".html", ".htm", ".xhtml") or _HTML.match(text):
        return read_html(_compose(text))
    if suffix in (".vtt", ".srt") or text.startswith("WEBVTT") or _SRT.match(text):
        return read_subtitles(_compose(text))
    return text


def _compose(text: str) -> str:
    """A Mac may store a letter and its accent apart."""
    return unicodedata.normalize("NFC", text)
