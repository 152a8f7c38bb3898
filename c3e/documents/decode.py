"""From bytes to text, for documents and batch files alike."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, TextIO

from c3e.errors import InputError

# With every encoding allowed, a short Western text is often taken for a rare code page.
_ENCODINGS = (
    "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 mac-roman cp1251 cp932 gb18030 "
    "cp949 big5hkscs"
).split()
_BLOCK = 200_000


@contextmanager
def open_text(file: BinaryIO) -> Iterator[TextIO]:
    """Stream a seekable file as text, with every line end read as a line feed."""
    import chardet

    # ASCII tells nothing about an encoding, so the sample is the first block that has more.
    blocks = iter(lambda: file.read(_BLOCK), b"")
    first = next(blocks, b"")
    sample = next((b for b in blocks if not b.isascii()), first) if first.isascii() else first
    encoding = chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)["encoding"]
    if encoding is None:
        raise InputError("it is binary, not text; save or export it as UTF-8 text")
    file.seek(0)
    try:
        with io.TextIOWrapper(file, encoding) as text:
            yield text
    except UnicodeDecodeError:
        raise InputError(f"part of it is not valid {encoding}; save it again as UTF-8") from None
