"""Split text into sentences that keep their offsets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

LIST_MARKER = re.compile(r"(?:[-*+\u2013]|\d{1,2}[.)])[ \t]+|[•‣◦・][ \t]*")
SPEAKER = re.compile(
    r"([^\W\d_][\w.'\u2019-]{0,30}(?: [\w.'\u2019-]{1,30}){0,4})"
    r"(?: \([^:\n]{1,160}\))? ?:[ \t]+(?=\S)"
)

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_CLOSERS = "\"'\u201d\u2019»)\\]*_」』"
ENDING = re.compile(r"[.!?。\uff01\uff1f।؟][\"'\u201d\u2019)」*_ ]*$")
_STOP = re.compile(
    rf"(?<![.!?…])[.!?…।؟]+(?:[{_CLOSERS}]|\s»| ''(?=\s|$))*+(?=\s)"
    rf"|[。\uff01\uff1f]+[{_CLOSERS}]*"
    # Scraped pages run sentences together: "at the end.Next week".
    r"|(?<=[a-z0-9%)][a-z0-9%)\"])[.!?]\"?(?=\"?(?:[A-Z][a-z]+|A|I|[A-Z]{2,4})[ ,'])"
)
_WORD_BEFORE = re.compile(r"[\w.]+$")
_WORD_AFTER = re.compile(r"\s*[\"'\u201c\u2018(]*(\w+)")
_TITLES = frozenset(
    "mr mrs ms dr prof gen gov sen rep rev sgt capt lt col st mt hon pres mme vs v e.g i.e cf "
    "approx".split()
)
_ABBREVIATIONS = frozenset(
    "inc ltd co corp jr sr bros etc al fig vol dept ave jan feb mar apr jun jul aug sep sept oct "
    "nov dec".split()
)
_OPENERS = frozenset(
    "The A An He She It They We I You This That These Those But However In His Her Their Its "
    "There".split()
)
_UNFINISHED = frozenset("a an the that of to and or by for from with not whether if said".split())
_SHORTEST_WRAPPED_LINE = 45


class Span(NamedTuple):
    """A slice of a text, with offsets in code points."""

    text: str
    start: int
    end: int


def split_sentences(text: str) -> list[Span]:
    """Every non-blank character of `text` lands in exactly one span."""
    sentences = []
    for block in split_blocks(text):
        label = SPEAKER.match(block.text) if speaker_of(block.text) else None
        marker = label or LIST_MARKER.match(block.text)
        cuts = [
            stop.end()
            for stop in _STOP.finditer(block.text, marker.end() if marker else 0)
            if _ends_sentence(block.text, stop)
        ]
        for start, end in zip([0, *cuts], [*cuts, len(block.text)], strict=True):
            piece = block.text[start:end]
            if stripped := piece.strip():
                offset = block.start + start + len(piece) - len(piece.lstrip())
                sentences.append(Span(stripped, offset, offset + len(stripped)))
    return sentences


def split_blocks(text: str) -> Iterator[Span]:
    """Paragraphs, headings, list items and speaker turns. Hard-wrapped lines stay together."""
    start = 0
    previous: re.Match[str] | None = None
    for line in _LINE.finditer(text):
        if previous is None:
            start = line.start()
        elif not _continues(previous[0], text[previous.end() : line.start()], line[0]):
            yield Span(text[start : previous.end()], start, previous.end())
            start = line.start()
        previous = line
    if previous:
        yield Span(text[start : previous.end()], start, previous.end())


def speaker_of(text: str) -> str:
    """The name that opens a line of dialogue, or an empty string."""
    label = SPEAKER.match(text)
    if not label or any(word.islower() for word in label[1].split()):
        return ""
    stops = re.findall(r"(\w+)\. ", label[1].lower())
    return label[1] if all(word in _TITLES or len(word) == 1 for word in stops) else ""


def _continues(line: str, gap: str, following: str) -> bool:
    breaks_off = line.rpartition(" ")[2] in _UNFINISHED
    if "\f" in gap and line[-1] not in ".!?" and (following[0].islower() or breaks_off):
        return True
    if gap.replace("\r\n", "\n").replace("\r", "\n").count("\n") > 1 or line[0] in "#|":
        return False
    if following[0] in "#|" or LIST_MARKER.match(following) or speaker_of(following):
        return False
    if line.endswith((":", "**")):
        return following[0].islower()
    return following[0].islower() or breaks_off or len(line) >= _SHORTEST_WRAPPED_LINE


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    if stop[0][0] in "。\uff01\uff1f":
        return True
    following = _WORD_AFTER.match(text, stop.end())
    after = following[1] if following else ""
    if stop[0] != ".":
        return not after[:1].islower()
    preceding = _WORD_BEFORE.search(text[max(0, stop.start() - 12) : stop.start()])
    before = preceding[0].lower() if preceding else ""
    if before in _TITLES or (before == "no" and after[:1].isdigit()):
        return False
    if before in _ABBREVIATIONS or re.fullmatch(r"(?:[a-z]{1,2}\.)*[a-z]", before):
        return after in _OPENERS
    return True
