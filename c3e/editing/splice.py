"""Change one sentence of a summary and leave every other byte alone."""

import re
from itertools import count

from c3e.facts.claims import Statement, refers_back
from c3e.facts.source import Source
from c3e.text.quotations import DOUBLE, SINGLE, open_quotation
from c3e.text.sentences import LIST_MARKER

_NUMBER = re.compile(r"^\d{1,2}(?=[.)] )", re.MULTILINE)


def quote(source: Source, number: int) -> str:
    """A passage as a sentence of a summary, with its speaker and with paired quotation marks."""
    text = source.read([number]).lstrip("# ")
    if marker := LIST_MARKER.match(text):
        text = text[marker.end() :]
    if (opened := source.passages[number].quoted) and not text.startswith((*DOUBLE, opened)):
        text = opened + text
    if (opened := open_quotation(text)) in SINGLE:
        text += opened.replace("\u2018", "\u2019")
    if text.endswith('."') and text.count('"') % 2:
        return text[:-1]  # where sentences run together, this mark opens the next
    if sum(map(text.count, '"\u201c\u201d')) % 2:
        text += "\u201d" if "\u201c" in text else '"'
    return text


def stands_alone(source: Source, number: int) -> bool:
    """Whether a passage is a whole statement that needs nothing before it."""
    passage = source.passages[number]
    is_statement = passage.size >= 4 and passage.text.rstrip("\"'\u201d\u2019)")[-1:] in ".。!"
    return is_statement and not (passage.quoted or refers_back(passage.text))


def replace(summary: str, claim: Statement, sentence: str) -> str:
    return summary[: claim.start] + sentence + summary[claim.end :]


def renumbered(text: str, like: str) -> str:
    """With its items counted from 1, if `like` holds one numbered list."""
    return counted_from_one(text) if _NUMBER.findall(like).count("1") == 1 else text


def counted_from_one(text: str) -> str:
    numbers = count(1)
    return _NUMBER.sub(lambda _: str(next(numbers)), text)


def remove(summary: str, claim: Statement) -> str:
    """Take the sentence out, with its line and list marker if it had the line to itself."""
    head, tail = summary[: claim.start], summary[claim.end :]
    if tail.partition("\n")[0].strip():
        return head + tail.lstrip(" \t")
    line = head.rpartition("\n")[2]
    if line.strip() and not LIST_MARKER.fullmatch(line.lstrip()):
        return head.rstrip(" \t") + tail
    head = head.removesuffix(line)
    if not tail.strip():
        return head.rstrip() + tail
    ends_paragraph = not head or re.search(r"\n\s*\n$", head)
    return head + (tail.lstrip("\r\n \t") if ends_paragraph else tail.partition("\n")[2])
