"""Whether an English sentence can be understood away from the sentence before it."""

import re

from c3e.facts.claims import refers_back
from c3e.text.words import STOP_WORDS

_CONNECTIVE = re.compile(
    r"(?:(?:however|meanwhile|also|instead|moreover|furthermore|nevertheless|in addition|yet"
    r"|additionally|as a result|still|so) ?,|but|and|yet) +",
    re.IGNORECASE,
)
_POINTS_BACK = re.compile(
    r"(?i:both|such|another|others?|then|that|the (?:pair|couple|latter)|\w+ (?:of )?(?:these"
    r"|them))\b"
    r"|[Tt]he \d+-year-old(?! [A-Z])"
    r"|(?i:on|in|at|when|after|now|as|last|since|while)(?: [a-z\d]+| [A-Z][a-z]+day){0,4} ?,? "
    r"(?:he|she|they|their)\b"
)
_DUMMY_IT = re.compile(
    r"It(?: is| was|'s| has been) \w+(?: (?:in|on|last) \w+)? (?:that|whether)\b"
)
_PERSONAL = re.compile(r"\b(?:he|she|him)\b")
_SOMEBODY = re.compile(
    r"(?<!\bin )(?<!\bto )(?<!\bat )(?<!\bon )(?<!\bof )(?<!from )\b([A-Z][a-z]+)\b(?<!ing)(?<!day)"
    r"|\b(?:[Aa]n?|[Tt]he) (?:[\w-]+ ){0,3}?\w*(?:man|boy|girl|er|or|ist|ant|ent|ee|ian|ld)\b"
)
_REPORTS = re.compile(r"\b(?:said|says|told|added|wrote|asked|explained|admitted)\b")


def leans_back(sentence: str) -> bool:
    """Whether it opens with a pronoun or a link to the sentence before."""
    if _DUMMY_IT.match(sentence):
        return False
    opener = _CONNECTIVE.match(sentence) or _POINTS_BACK.match(sentence)
    return refers_back(sentence) or bool(opener)


def is_self_contained(sentence: str) -> bool:
    return not (leans_back(sentence) or _has_loose_pronoun(sentence) or _lacks_speaker(sentence))


def _has_loose_pronoun(sentence: str) -> bool:
    """Whether a "he" or "she" comes before anybody has been named."""
    pronoun = _PERSONAL.search(sentence)
    if not pronoun or sentence.islower():
        return False
    found = _SOMEBODY.finditer(sentence[: pronoun.start()])
    return all((somebody[1] or "").lower() in STOP_WORDS for somebody in found)


def _lacks_speaker(sentence: str) -> bool:
    """Whether it is a quotation that does not say whose."""
    return sentence[0] in "\"'\u201c\u2018" and not _REPORTS.search(sentence)


def without_connective(sentence: str) -> str:
    rest = sentence[opener.end() :] if (opener := _CONNECTIVE.match(sentence)) else sentence
    return in_the_case_of(sentence, rest)


def in_the_case_of(sentence: str, part: str) -> str:
    """`part` with a capital, if `sentence` has one."""
    return part[:1].upper() + part[1:] if sentence[:1].isupper() else part
