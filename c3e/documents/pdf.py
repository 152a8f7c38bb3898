"""A PDF's text layer, with a form feed at the end of each page."""

import io
import logging
import re
import unicodedata
from collections.abc import Iterator

from c3e.errors import InputError
from c3e.limits import MAX_SOURCE_CHARS, MAX_UNPACKED_BYTES

_LIGATURE = re.compile("[\ufb00-\ufb06]")
_LINE_END = re.compile(r"\r\n?|\f")
_NOT_TEXT = re.compile("[\x00\ud800-\udfff]")
_BROKEN_WORD = re.compile(r"\b(\w+)[-\xad] ?\n(\w+)")
_FILTERS = ("zlib", "lzw", "run_length", "brotli")

# With no handler, Python would print each flaw that pypdf works around.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def read_pdf(data: bytes) -> str:
    import pypdf
    from pypdf.errors import FileNotDecryptedError, LimitReachedError

    limits = {f"{name}_maximum_output_length": MAX_UNPACKED_BYTES for name in _FILTERS}
    try:
        with pypdf.apply_configuration(None, **limits):
            text = "".join(_pages(data))
    except FileNotDecryptedError:
        raise InputError("it is password-protected; save a copy with no password") from None
    except LimitReachedError:
        raise InputError(
            f"part of it is too complex or unpacks past the limit of {MAX_UNPACKED_BYTES // 10**6} "
            "MB; export its text"
        ) from None
    except Exception as error:  # pypdf documents that a damaged file can raise anything.
        raise InputError("it is damaged or is not a PDF; download or export it again") from error
    if not text.strip():
        raise InputError("none of its pages has text; if it is a scan, run OCR on it first")
    return _mend_words(text)


def _pages(data: bytes) -> Iterator[str]:
    from pypdf import PdfReader

    size = 0
    for page in PdfReader(io.BytesIO(data)).pages:
        text = _LINE_END.sub("\n", _NOT_TEXT.sub("", page.extract_text())).strip()
        text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
        yield f"{text}\n\f" if text else "\f"
        size += len(text)
        if size > 2 * MAX_SOURCE_CHARS:  # Refused by the caller, however much mending saves.
            return


def _mend_words(text: str) -> str:
    """Rejoin a word hyphenated at a line's end, if the document has it whole elsewhere."""
    known = set(re.findall(r"\w+", text.lower()))

    def mend(broken: re.Match[str]) -> str:
        word = broken[1] + broken[2]
        whole = word.isalpha() and ("\xad" in broken[0] or word.lower() in known)
        return word if whole else broken[0]

    return _BROKEN_WORD.sub(mend, text)
