"""Where quoted speech opens and closes."""

import re

DOUBLE, SINGLE = ('"', "\u201c"), ("'", "\u2018")
_MARK = re.compile(
    r'(?P<opening>\u201c|(?<![^\s(\[:])(?:"(?=\S)|[\'\u2018](?=[A-Z])))'
    r'|["\u201d]|(?<=\S)[\'\u2019](?!\w)'
)


def open_quotation(text: str, opened: str = "") -> str:
    """The mark that opened the quotation in which `text` ends, if any; `opened` is the one before.

    Scraped text loses marks, so the last one decides by its side, and not their number.
    """
    for mark in _MARK.finditer(text):
        is_nested = opened in DOUBLE and mark[0] not in (*DOUBLE, "\u201d")
        if not is_nested:
            opened = mark["opening"] or ""
    return opened
