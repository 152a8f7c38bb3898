"""A Word document's body, tables and notes, with tracked changes accepted."""

import io
import re
import zipfile

from c3e.documents.html import read_html
from c3e.errors import InputError
from c3e.limits import MAX_UNPACKED_BYTES

_BACK_LINK = re.compile(r'<a href="#(?:foot|end)note-ref-[^"]*">↑</a>')


def read_docx(data: bytes) -> str:
    import mammoth

    try:
        # zipfile never unpacks a part past the size that the archive declares for it.
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [part for part in archive.infolist() if "/media/" not in part.filename]
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"it unpacks past the limit of {MAX_UNPACKED_BYTES // 10**6} MB; split it"
            )
        converted = mammoth.convert_to_html(
            io.BytesIO(data), convert_image=lambda image: [], include_embedded_style_map=False
        )
    except InputError:
        raise
    except Exception as error:  # mammoth has no error type of its own.
        raise InputError(
            "it is damaged or is not a Word document; save it again as DOCX, PDF or text"
        ) from error
    return read_html(f"<body>{_BACK_LINK.sub('', converted.value)}</body>")
