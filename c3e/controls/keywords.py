"""The wordings of a keyword rule."""

import re
from typing import Any

from c3e.controls.lengths import NUMBER
from c3e.text.words import STOP_WORDS, stem, words

QUOTED = re.compile(
    r'"[^"]+"|\u201c[^\u201d]+\u201d|`[^`]+`|«[^»]+»|「[^」]+」'
    r"|(?<!\w)['\u2018](?:[^']|(?<=\w)'(?=\w))+'(?!\w)"
)
NEGATION = r"(?:do not|don'?t|never|(?:must|should) not|(?:must|should)n't|not)"

_VERB = r"(?:us(?:e|ing)|includ(?:e|ing)|contain(?:s|ing)?|mention(?:s|ing)?|say(?:ing)?|name)"
_WHERE = (
    r"(?: (?:(?:any|some)where|at all|at least once|verbatim|by name|explicitly"
    r"|(?:in|from) (?:it|the summary)))*"
)
KEYWORDS = re.compile(
    rf"(?:(?P<out>(?:{NEGATION}|avoid|without) (?:{_VERB}|writ(?:e|ing)|refer(?:ring)? to)"
    r"|(?:no|without(?: any)?|(?:avoid|remove|omit)(?: any| all)?) mentions? of"
    r"|avoid(?:ing)?|exclud(?:e|ing)|omit(?:ting)?|leave out|remove|drop|skip|ban"
    r"|(?:(?:manage|do) )?without|(?:steer|stay|keep) (?:clear of|away from))"
    rf"|(?P<in>{_VERB}|with|add|(?:work|weave|fit) in|feature|incorporate|retain"
    rf"|{NEGATION} (?:leave out|omit|drop|skip|forget(?: to {_VERB})?))"
    r"|(?=(?:required )?key ?words?:))"
    r":? ?(?P<label>(?:the |these |this |required )?(?:following |exact )?"
    r"(?:key ?word|word|term|phrase)s?\b:? ?)?(?P<items>.+?)"
    rf"{_WHERE}$",
    re.IGNORECASE,
)
PASSIVE = re.compile(
    r"(?P<label>the (?:key ?word|word|term|phrase)s? )?(?P<items>.+?) (?:must|should)"
    rf"(?: (?P<out>not|never)|(?P<in>)) (?:appear|occur|be (?:used|included|mentioned)){_WHERE}$",
    re.IGNORECASE,
)

_AND = re.compile(r" ?, ?(?:(?:and|or|nor) )?| (?:and|or|nor|&) ")
_NAME = re.compile(r"[A-Z\d][\w.'&+#-]*(?<!'s)(?: (?:(?:of|de|van|von|al) )?[A-Z\d][\w.&+#-]*)*")
# These name a kind of content, so a summary can hold the thing without the word.
_CATEGORIES = frozenset(
    map(
        stem,
        """any anyone anything everyone everything someone something nothing no every many several
        specific main key important relevant first last final next name date time year day age
        number figure amount total price cost value statistic percentage detail fact point cause
        reason result outcome effect impact consequence conclusion finding background context
        source author title speaker person people individual place location country city company
        organisation organization brand product opinion quote quotation example topic subject
        theme decision action step deadline risk benefit limitation method ending spoiler victim
        suspect winner score gender race religion politics address money information data article
        text document summary sentence paragraph word url link pii id emoji jargon""".split(),
    )
)


def read_keywords(match: re.Match[str]) -> dict[str, Any] | None:
    """The fields of a keywords control, or None if the words describe rather than quote."""
    excluded = bool(match["out"])
    text, label = match["items"], (match["label"] or "").lower()
    phrases = [found[1:-1].strip(" ,") for found in QUOTED.findall(text)]
    if not excluded and re.search(r"\bor\b", QUOTED.sub("", text)):
        return None  # either would do, which `include` cannot say
    fields = {"kind": "keywords", "exclude" if excluded else "include": phrases}
    if phrases:
        is_list = not re.sub(r"\b(?:and|or|nor)\b|[,&/ ]", "", QUOTED.sub("", text))
        return fields if is_list and all(phrases) else None
    phrases += _AND.split(text)
    if label:
        announced = label.startswith(("the", "this", "key")) or ":" in label
        return fields if announced and all(_is_literal(p, label) for p in phrases) else None
    verb = (match["out"] or match["in"] or "").lower()
    phrases[:] = [re.sub(r"(?i)^the ", "", phrase) for phrase in phrases]
    if re.search("mention|refer|name", verb):
        known = all(_is_name(phrase) or _is_thing(phrase) for phrase in phrases)
    else:
        known = bool(re.search("clud|contain|omit|leave", verb)) and all(map(_is_name, phrases))
    return fields | {"loose": True} if known else None


def _is_literal(phrase: str, label: str) -> bool:
    parts = phrase.split()
    if len(parts) == 1 or _NAME.fullmatch(phrase):
        return True
    is_short = 1 < len(parts) <= 3 and not STOP_WORDS.intersection(words(phrase))
    is_counted = re.search(r"\b(?:twice|times|often|sparingly|\w+ly)$", phrase)
    return is_short and not is_counted and not re.search(r"(?<!key)(?<!key )word", label)


def _is_name(phrase: str) -> bool:
    is_plural_acronym = re.fullmatch(r"[A-Z]{2,}s", phrase)
    return bool(_NAME.fullmatch(phrase)) and not is_plural_acronym and not _is_category(phrase)


def _is_thing(phrase: str) -> bool:
    found = words(phrase)
    is_counted = re.match(rf"(?!\d{{4}} ){NUMBER} ", phrase, re.IGNORECASE)
    is_plain = not STOP_WORDS.intersection(found) and not re.search(r"ly$|twice$|[()]", phrase)
    return 0 < len(found) <= 3 and is_plain and not is_counted and not _is_category(phrase)


def _is_category(phrase: str) -> bool:
    is_full_name = " " in phrase and phrase.istitle()
    return not is_full_name and any(stem(word) in _CATEGORIES for word in words(phrase))
