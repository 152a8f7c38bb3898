"""Whether a text holds a keyword."""

import re
import unicodedata
from functools import lru_cache

from c3e.facts.source import Source
from c3e.text.sentences import split_sentences
from c3e.text.words import UNSPACED, fold, terms

_LETTER = rf"[^\W_{UNSPACED}]"


def mentions(text: str, phrase: str, loose: bool = False) -> bool:
    """As whole words, whatever the case. `loose` takes any form and order within a sentence."""
    wanted = set(terms(phrase))
    if loose and not wanted:
        # "US" and "May" are everyday words but for their capitals.
        return bool(re.search(rf"\b{re.escape(phrase)}\b", text))
    if _pattern(phrase).search(_plain(text)):
        return True
    if not loose or _is_name(phrase) or re.search(rf"[^\w '-]|[{UNSPACED}]", phrase):
        return False
    return any(wanted <= set(terms(sentence.text)) for sentence in split_sentences(text))


def breaks_ban(text: str, phrase: str, loose: bool) -> bool:
    """A loose ban on "Ana Silva" also bans "Silva"."""
    if loose and _is_name(phrase) and re.search(rf"\b{re.escape(phrase.split()[-1])}\b", text):
        return True
    return mentions(text, phrase, loose)


def passages_with(source: Source, phrase: str, loose: bool) -> list[int]:
    wanted = set(terms(phrase))
    return [
        number
        for number, passage in enumerate(source.passages)
        if wanted <= source.terms[number] and mentions(passage.text, phrase, loose)
    ]


def _is_name(phrase: str) -> bool:
    return phrase[0].isupper() and phrase.split()[-1][0].isupper()


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", fold(text)).replace("\u2019", "'")


@lru_cache(maxsize=1024)
def _pattern(phrase: str) -> re.Pattern[str]:
    plain = _plain(phrase)
    body = r"(?:\s+|-)".join(map(re.escape, re.split(r"\s+|(?<=\w)-(?=\w)", plain)))
    before = rf"(?<!{_LETTER})" if re.match(_LETTER, plain) else ""
    after = rf"(?!{_LETTER})" if re.match(_LETTER, plain[-1:]) else ""
    # "5" is not in "2.5" or "5,000".
    before += r"(?<!\d[.,])" if plain[:1].isdigit() else ""
    after += r"(?![.,]\d)" if plain[-1:].isdigit() else ""
    return re.compile(before + body + after)
