"""Which language a text is in."""

import re
import threading
from functools import cache
from typing import Any

LANGUAGES = dict(
    pair.split(":")
    for pair in """af:Afrikaans am:Amharic ar:Arabic bg:Bulgarian bn:Bengali ca:Catalan cs:Czech
    cy:Welsh da:Danish de:German el:Greek en:English es:Spanish et:Estonian eu:Basque fa:Persian
    fi:Finnish fr:French ga:Irish gl:Galician gu:Gujarati he:Hebrew hi:Hindi hr:Croatian
    hu:Hungarian hy:Armenian id:Indonesian is:Icelandic it:Italian ja:Japanese ka:Georgian kk:Kazakh
    km:Khmer kn:Kannada ko:Korean lo:Lao lt:Lithuanian lv:Latvian mk:Macedonian ml:Malayalam
    mr:Marathi ms:Malay my:Burmese ne:Nepali nl:Dutch no:Norwegian pa:Punjabi pl:Polish
    pt:Portuguese ro:Romanian ru:Russian si:Sinhala sk:Slovak sl:Slovenian sq:Albanian sr:Serbian
    sv:Swedish sw:Swahili ta:Tamil te:Telugu th:Thai tl:Tagalog tr:Turkish uk:Ukrainian ur:Urdu
    vi:Vietnamese zh:Chinese""".split()
)

_loading = threading.Lock()
_SAMPLE = 2000
_SURE = 0.7
_FEWEST_WORDS = 4
# Common in English and rare elsewhere: "a", "in", "is", "was", "to" and "of" are not.
_ENGLISH = frozenset(
    """the and that with from this they their there which who what when would could should have
    been were not but his she you your it its said says after about than into our out""".split()
)
_SHARED = frozenset("a an as at be by for had has he her i in is of on or to was we will".split())
_WORD = re.compile(r"[^\W\d_]+")
_BEYOND_LATIN = re.compile(r"[^\W\d_a-zA-Z\u00aa-\u024f\u1e00-\u1eff]")
_LATIN_WORD = re.compile(r"[a-zA-Z\u00c0-\u024f]+")
_NAME = re.compile(r"(?<=\s)[A-Z\u00c0-\u00de][\w'\u2019-]*")


def language_of(text: str) -> str | None:
    """The language's English name, or None when unsure. Plain English loads no model."""
    sample = text[:_SAMPLE]
    found = _WORD.findall(sample.lower())
    if len(_BEYOND_LATIN.findall(sample)) * 3 > sum(map(len, found)):
        return _identify(_LATIN_WORD.sub(" ", sample))
    own = sum(word in _ENGLISH for word in found)
    shared = sum(word in _SHARED for word in found)
    if own * 14 > len(found) and (own + shared) * 6 > len(found):
        return "English"
    # Names say where people come from, not what the text is written in.
    unnamed = sample if sample.isupper() else _NAME.sub("", sample)
    if len(_WORD.findall(unnamed)) < _FEWEST_WORDS:
        return None
    return _identify(sample) if len(found) > 60 else _agreed(sample, unnamed)


def _agreed(sample: str, unnamed: str) -> str | None:
    language = _identify(sample)
    return language if language == LANGUAGES[_identifier().classify(unnamed)[0]] else None


def _identify(text: str) -> str | None:
    code, confidence = _identifier().classify(text)
    return LANGUAGES[code] if confidence >= _SURE else None


def _identifier() -> Any:
    with _loading:  # or each thread of a batch would load its own
        return _load()


@cache
def _load() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    # Dialects would take probability from their standard languages.
    identifier.set_languages(list(LANGUAGES))
    return identifier
