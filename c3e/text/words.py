"""Reduce text to the words that carry its content."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

# Scripts written without spaces are read a character at a time.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+")
# A word with its hyphens, apostrophes and units, or a punctuation mark.
TOKEN = re.compile(r"[$£€¥]?\w+(?:(?:[-'\u2019]|(?<=\d)[.,:](?=\d))\w+)*%?|[^\w\s]")

STOP_WORDS = frozenset(
    """a about after again all also am an and any are as at be because been before being between
    both but by can could d did do does during each for from had has have having he her here hers
    him his how i if in into is it its just ll m may me might more most my of off on once one only
    or other our out over own re s same shall she should so some such t than that the their them
    then there these they this those through to too under until up us ve very was we were what when
    where which while who whom whose why will with would you your""".split()
)


def fold(text: str) -> str:
    """Lower-case `text` and drop its accents."""
    if text.isascii():
        return text.lower()
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).casefold()


def words(text: str) -> list[str]:
    return WORD.findall(fold(text))


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    # A stemmer is not thread-safe, and making one is cheap.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


def terms(text: str) -> list[str]:
    """The stems of the content words, in order."""
    return [stem(word) for word in words(text) if word not in STOP_WORDS]


def one_line(text: str) -> str:
    return " ".join(text.split())
