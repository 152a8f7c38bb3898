"""The text that a page shows: a block a paragraph, a line a table row."""

import re
from collections.abc import Mapping

from c3e.errors import InputError
from c3e.text.words import one_line

_UNSEEN = frozenset("title script style template noscript nav svg select iframe rp rt".split())
_BLOCKS = frozenset(
    """address article aside blockquote caption dd details div dl dt fieldset figcaption figure
    footer form h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table tr ul""".split()
)
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
# Run together, 10<sup>6</sup> would read as 106.
_POWER = re.compile(r"(?<=\d)\x01(?=[-\u2212]?\d)")
_LONGEST_CELL = 600


def read_html(markup: str) -> str:
    from lxml import etree

    parser = etree.HTMLParser(target=_Text(), encoding="utf-8", huge_tree=True)
    text: str = etree.fromstring(markup.encode(), parser)
    if parser.error_log.filter_from_fatals():
        raise InputError("its markup cannot be read to the end; save it as plain text")
    return text


class _Text:
    """A target for lxml's parser, which closes every element that it opens."""

    def __init__(self) -> None:
        self._blocks: list[str] = []
        self._pending: list[str] = []
        self._rows: list[list[int]] = []  # For each open row, the block at which each cell starts.
        self._marker = ""
        self._unseen = 0
        self._preformatted = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        hidden = "hidden" in attributes or _HIDING_STYLE.search(attributes.get("style", ""))
        if self._unseen or hidden or tag in _UNSEEN:
            self._unseen += 1
            return
        if tag in _BLOCKS or tag in ("td", "th"):
            self._flush()
        if tag == "tr":
            self._rows.append([])
        elif tag in ("td", "th") and self._rows:
            self._rows[-1].append(len(self._blocks))
        elif tag == "li":
            self._marker = "- "
        elif tag == "pre":
            self._preformatted += 1
        elif tag in ("br", "sup"):
            self._pending.append("\n" if tag == "br" else "\x01")

    def data(self, text: str) -> None:
        if not self._unseen:
            self._pending.append(text if self._preformatted else text.replace("\n", " "))

    def end(self, tag: str) -> None:
        if self._unseen:
            self._unseen -= 1
            return
        if tag in _BLOCKS:
            self._flush()
        if tag == "tr":
            self._join_cells(self._rows.pop())
        elif tag == "li":
            self._marker = ""
        elif tag == "pre":
            self._preformatted -= 1

    def close(self) -> str:
        self._flush()
        return "\n\n".join(self._blocks) + "\n"

    def _flush(self) -> None:
        text = _POWER.sub("^", "".join(self._pending)).replace("\x01", "").replace("\xad", "")
        self._pending.clear()
        if block := "\n".join(map(one_line, text.split("\n"))).strip():
            self._blocks.append(self._marker + block)
            self._marker = ""

    def _join_cells(self, starts: list[int]) -> None:
        """A row with a long cell is a layout rather than data, and keeps its paragraphs."""
        ends = [*starts[1:], len(self._blocks)]
        cells = [one_line(" ".join(self._blocks[a:b])) for a, b in zip(starts, ends, strict=False)]
        if len(cells) > 1 and any(cells) and max(map(len, cells)) <= _LONGEST_CELL:
            self._blocks[starts[0] :] = [" | ".join(cells).strip()]
