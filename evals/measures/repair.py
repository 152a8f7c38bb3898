"""Measures of an edit that need no judge: they compare words with a person's correction."""

import re

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

_WORD = re.compile(r"\w+")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def content_words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower())).difference(ENGLISH_STOP_WORDS)


def bad_words(draft: str, correction: str) -> set[str]:
    return content_words(draft) - content_words(correction)


def invented(source: str, draft: str, output: str) -> set[str]:
    """The output's numbers and capitalised words that are in neither the source nor the draft."""
    known = f"{source}\n{draft}"
    capitalised = " ".join(word for word in _WORD.findall(output) if word[0].isupper())
    names = content_words(capitalised) - content_words(known)
    return names | (_numbers(output) - _numbers(known))


def repaired(source: str, draft: str, correction: str, output: str) -> bool:
    """For a faulty draft with at least one bad word."""
    bad = bad_words(draft, correction)
    good = content_words(draft) - bad
    remaining = content_words(output)
    return (
        2 * len(bad - remaining) >= len(bad)
        and 10 * len(good & remaining) >= 7 * len(good)
        and not invented(source, draft, output)
    )


def kept(draft: str, output: str) -> float:
    words = content_words(draft)
    return len(words & content_words(output)) / len(words) if words else 1.0


def _numbers(text: str) -> set[str]:
    return {number.replace(",", "") for number in _NUMBER.findall(text)}
