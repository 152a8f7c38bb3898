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
_LONGEST_LABEL = 4
# After a label's first word, any other word that ends in "s" may be a verb: "Mayor resigns".
_PLURALS = """steps items results findings points details notes risks costs decisions questions
issues actions changes plans recommendations conclusions implications takeaways highlights facts
figures events topics ideas updates developments outcomes goals challenges concerns news"""
_VERB = re.compile(
    rf"\w (?!(?:{'|'.join(_PLURALS.split())})\b)"
    r"(?:is|are|was|were|has|have|had|will|fell|rose|won|lost|dead|\w{2,}ed|\w{2,}[^\Wsui]s)\b",
    re.IGNORECASE,
)
# Figures that only name something: "Q3 2026", "Part 2", "in 50 words".
_NO_AMOUNT = re.compile(
    r"^\W*\d+[.)]|\b(?:(?:19|20)\d\d|[QH]\d|(?:part|step|section|chapter|phase|day) \d+"
    r"|\d+(?:[ -](?:words?|sentences?|bullets?|key|main)))\b",
    re.IGNORECASE,
)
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
        return f"{self.previous}\n{self.reading}\n{self.text[:3]}"  # "He" and "She" read alike


def find_claims(summary: str) -> list[Statement]:
    """Headings, lead-ins and list markers assert nothing, unless the summary holds nothing else."""
    sentences = [
        Span(sentence.text, block.start + sentence.start, block.start + sentence.end)
        for block in split_blocks(summary)
        if not (_HEADING.fullmatch(block.text) and _only_introduces(block.text))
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


def _only_introduces(text: str) -> bool:
    """A label or an announcement. When in doubt it is a claim, since no other text is checked."""
    text = _NO_AMOUNT.sub("", text).strip("#*_: ")
    if re.search(r"\d", text):
        return False
    if about := _ABOUT_THE_SUMMARY.search(text):
        # "In summary, the mayor resigned" says what follows its comma.
        rest = re.split(
            r"[,:\u2013\u2014]| - |\b(?:that|how|why)\b", text[about.end() :], maxsplit=1
        )
        text = "".join(rest[1:])
    return len(text.split()) <= _LONGEST_LABEL and not _VERB.search(text)


def _names_another(rest: str) -> bool:
    places_and_dates = rf"\b(?:in|on|at|from|of|the) {_NAME}|{_NAME} (?:Inc|Ltd|Corp)\b"
    return bool(re.search(r"\b[A-Z]", re.sub(places_and_dates, "", rest)))


def _is_lead_in(sentence: str, block: str) -> bool:
    if not any(character.isalnum() for character in sentence):
        return True
    bare = sentence.strip("*_ ")
    if bare.endswith(":"):
        return _only_introduces(bare)
    if sentence == block and _ABOUT_THE_SUMMARY.fullmatch(bare):
        return True
    return bool(_ANNOUNCEMENT.fullmatch(bare))
