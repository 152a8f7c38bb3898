"""Which sentences of a summary assert something, and what each asserts."""

import re
from typing import NamedTuple

from c3e.text.sentences import LIST_MARKER, Span, split_blocks, split_sentences
from c3e.text.words import one_line

_HEADING = re.compile(r"#{1,6}\s[^\n]*|(\*\*|__)[^.\n]{1,60}\1:?|[\W_]+")
_ABOUT_THE_SUMMARY = re.compile(
    r"\b(?:summary|summari[sz]ed?|overview|takeaways|highlights|tl;dr"
    r"|(?:key|main) (?:points|ideas|findings|facts|details|topics|information|events))\b",
    re.IGNORECASE,
)
# A headline with a verb or an amount says something, unlike "Results" or "Next steps".
_HEADLINE = re.compile(r"\w (?:is|are|was|were|has|have|will|\w{3,}ed) \S|[$£€¥]\d|\d%")
_ANNOUNCEMENT = re.compile(r"(?:sure|certainly|of course|okay)\b[^\n]{0,12}[!.]", re.IGNORECASE)
_NAME = r"(?:(?:Dr|Mr|Mrs|Ms|Prof)\.? )?[A-Z][\w'\u2019-]+(?: [A-Z][\w'\u2019-]+){0,2}"
_NAMED_SUBJECT = re.compile(
    rf"(?!(?:The|An?|In|On|At|It|Its|They|Their|Th[ie]se?|That|There|He|She|His|Her|We)\b)"
    rf"({_NAME})(?<!['\u2019]s)(?=,? (?:[a-z]+ed|is|was|has|had|will|said|says|who|a|an|the)\b)"
)
_PERSON = re.compile(r"(?:He|She|(His|Her))(?= )")
_REFERS_BACK = re.compile(r"\W*(?:he|she|they|it|his|her|their|its|this|these|those)\b", re.I)


class Statement(NamedTuple):
    """A claim in its place. `previous` is the claim before, if this one leans on it."""

    text: str
    start: int
    end: int
    previous: str
    reading: str  # the claim as it stands alone: on one line, with "she" replaced by her name

    @property
    def key(self) -> str:
        return f"{self.previous}\n{self.reading}"


def find_claims(summary: str) -> list[Statement]:
    """Headings, lead-ins and list markers assert nothing, unless the summary holds nothing else."""
    sentences = [
        Span(sentence.text, block.start + sentence.start, block.start + sentence.end)
        for block in split_blocks(summary)
        if not _HEADING.fullmatch(block.text) or _is_headline(block.text)
        for sentence in split_sentences(block.text)
        if not _is_lead_in(sentence.text, block.text)
    ]
    claims: list[Statement] = []
    person = ""
    for text, start, end in sentences or split_sentences(summary):
        if marker := LIST_MARKER.match(text) or (sentences and re.match("#+ +", text)):
            text, start = text[marker.end() :], start + marker.end()
        reading = one_line(text).replace("**", "")
        if (pronoun := _PERSON.match(reading)) and person:
            reading = person + ("'s" if pronoun[1] else "") + reading[pronoun.end() :]
        else:
            subject = _NAMED_SUBJECT.match(reading)
            # With a second name in the sentence, a later "she" could be either.
            person = subject[1] if subject and not _names_another(reading[subject.end() :]) else ""
        previous = claims[-1].reading if claims and refers_back(text) else ""
        claims.append(Statement(text, start, end, previous, reading))
    return claims


def restate(claim: Statement, text: str) -> Statement:
    """The claim that `text` would be in the place of `claim`."""
    *_, last = find_claims(f"{claim.previous}\n\n{text}")
    alone = Statement(text, claim.start, claim.start + len(text), "", one_line(text))
    return last._replace(start=alone.start, end=alone.end) if last.text == text else alone


def refers_back(sentence: str) -> bool:
    """Whether a sentence opens with a pronoun that needs the sentence before."""
    return bool(_REFERS_BACK.match(sentence))


def speaks(sentence: str) -> bool:
    """Whether a sentence has an "I", a "we" or a "you", and so needs its speaker."""
    return bool(re.search(r"\b(?:I|me|my|we|our|you|your)\b", sentence, re.IGNORECASE))


def _is_headline(heading: str) -> bool:
    return bool(_HEADLINE.search(heading)) and not _ABOUT_THE_SUMMARY.search(heading)


def _names_another(rest: str) -> bool:
    places_and_dates = rf"\b(?:in|on|at|from|of|the) {_NAME}|{_NAME} (?:Inc|Ltd|Corp)\b"
    return bool(re.search(r"\b[A-Z]", re.sub(places_and_dates, "", rest)))


def _is_lead_in(sentence: str, block: str) -> bool:
    if not any(character.isalnum() for character in sentence):
        return True
    bare = sentence.strip("*_ ")
    if bare.endswith(":"):
        is_label = len(bare.split()) <= 3 and not re.search(r"\d\d", bare)
        return is_label or bool(_ABOUT_THE_SUMMARY.search(bare))
    if sentence == block and _ABOUT_THE_SUMMARY.fullmatch(bare):
        return True
    return bool(_ANNOUNCEMENT.fullmatch(bare))
