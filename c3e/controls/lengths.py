"""The wordings of a length limit."""

import re
from typing import Any

from c3e.text.numbers import ONES, TENS, read_words

_SMALL = rf"(?:(?:{'|'.join(TENS)})(?:[ -](?:{'|'.join(ONES[1:10])}))?|{'|'.join(ONES)})\b"
_HUNDREDS = rf"(?:(?:(?:{_SMALL}|a)[ -])?hundred(?:(?: and)?[ -]{_SMALL})?|{_SMALL})"
NUMBER = (
    rf"(?:\d{{1,3}}(?:,\d{{3}}){{1,2}}|\d{{1,9}}|(?:(?:{_SMALL}|a) )?thousand(?: {_HUNDREDS})?"
    rf"|{_HUNDREDS}|(?:a |one )?single|(?<=\bin )a(?= sentence))"
)

_UNITS = {"w": "words", "s": "sentences", "c": "characters", "b": "bullets", "p": "paragraphs"}
_UNIT = r"(?:word|sentence|char(?:acter)?|bullet(?:[ -]?point)?|paragraph)s?\b"
_NOT = r"(?:no|not|never|(?:do not|don't|(?:must|should) not)(?: (?:use|write|be|go))?)"
_BOUNDS = {
    "most": rf"(?:room|space) for|at (?:the )?most|up to|within"
    rf"|{_NOT} (?:more than|longer than|over|above)"
    rf"|(?:{_NOT}|without)(?: to)? exceed(?:ing)?|(?:an? )?(?:max(?:imum|\.)?|limit)"
    r"(?: length)?(?: of| is|:)?|<=|≤|(?:limit(?:ed)?|restrict|cap(?:ped)?|keep|shorten|cut|trim"
    r"|reduce|condense)(?: it| this| yourself| the (?:summary|length|draft))?(?: down)? (?:to|at)",
    "least": rf"at least|{_NOT} (?:(?:fewer|less|shorter) than|under|below)"
    r"|(?:a )?min(?:imum|\.)?(?: length)?(?: of| is|:)?|>=|≥",
    "under": r"under|below|(?:fewer|less|shorter) than|<",
    "over": r"over|above|(?:more|longer) than|>",
    "exactly": r"exactly|precisely",
    "about": r"about|around|roughly|approx(?:imately|\.)?|close to|~",
}
_AFTERWORDS = {
    "most": r"or (?:fewer|less|under|shorter)|(?:at (?:the )?)?(?:most|max(?:imum)?)|tops|limit",
    "least": r"or (?:more|longer|over)|at least|(?:at )?min(?:imum)?|\+",
    "exactly": r"exactly",
    "about": r"or so",
}
_BOUND = "|".join(_BOUNDS.values())
_AFTERWORD = "|".join(_AFTERWORDS.values())
_EACH = r"(?:each|every|per) (?:bullet(?: point)?|point|sentence)"
LENGTH = re.compile(
    rf"(?:(?P<cap>limit |keep )?(?P<scope>{_EACH}|bullets|bullet points|sentences)"
    r"(?: (?:should|must))?(?: (?:be|is|has|have|to|of))? )?"
    rf"(?:(?:(?P<bound>{_BOUND}) ?){{0,2}}(?:between |from )?(?P<first>{NUMBER})"
    rf"(?:(?: ?[-\u2013] ?| to | or | and |,? (?:and|but) (?P<second_bound>{_BOUND}) )"
    rf"(?P<second>{NUMBER}))?(?: ?(?P<between>{_AFTERWORD}))?[ -]?"
    rf"(?:(?:full|complete) |(?P<adjective>short|brief|concise|simple) )?(?P<unit>{_UNIT})"
    rf"(?:,? (?P<after>{_AFTERWORD})\b(?!:? (?:of )?{NUMBER}))?"
    rf"|(?P<named>{_UNIT}) (?:limit|cap)(?: of| is|:)? (?P<limit>{NUMBER}))"
    r"(?: long)?(?P<exact>,? no (?:more|less|fewer),? (?:and )?nor? (?:more|less|fewer)\b)?"
    rf"(?:,? (?:and|but) (?P<last_bound>{_BOUND}) (?P<last>{NUMBER})(?=$|[;!]|[,.](?!\d)))?"
    rf"(?: (?:in |for )?(?P<each>{_EACH}|each))?",
    re.IGNORECASE,
)


def read_number(text: str) -> int:
    if text[0].isdigit():
        return int(text.replace(",", ""))
    return 1 if text.lower().endswith(("a", "single")) else int(read_words(text))


def read_length(match: re.Match[str], in_a_list: bool) -> dict[str, Any] | None:
    """The fields of a length control, or None if the wording is not safe to count."""
    unit = _UNITS[(match["unit"] or match["named"])[0].lower()]
    fields: dict[str, Any] = {"kind": "length", "unit": unit}
    if scope := (match["scope"] or match["each"] or "").lower():
        if unit not in ("words", "characters") or (scope == "each" and not in_a_list):
            return None
        fields["per"] = "sentence" if "sentence" in scope else "bullet"
    if match["limit"]:
        return fields | {"maximum": read_number(match["limit"])}
    number = read_number(match["first"])
    bound = _name(match["between"] or match["after"], _AFTERWORDS) or _name(match["bound"], _BOUNDS)
    if not (match["second"] or match["last"]):
        implied = "exactly" if match["exact"] else "most" if match["cap"] else ""
        return fields | _range(bound or implied, number, unit)
    if match["second"] and match["last"]:
        return None
    second = read_number(match["second"] or match["last"])
    if other := match["second_bound"] or match["last_bound"]:
        ends = _range(bound, number, unit), _range(_name(other), second, unit)
        return None if ends[0].keys() & ends[1].keys() else fields | ends[0] | ends[1]
    low, high = sorted((number, second))
    if bound in ("most", "under"):
        return fields | {"maximum": high}
    if bound in ("least", "over"):
        return fields | {"minimum": low}
    return fields | {"minimum": low, "maximum": high}


def _name(text: str | None, wordings: dict[str, str] = _BOUNDS) -> str:
    names = (name for name, known in wordings.items() if re.fullmatch(known, text or "", re.I))
    return next(names, "")


def _range(bound: str, number: int, unit: str) -> dict[str, int]:
    # With no qualifier, "50 words" is a target, "280 characters" a limit, "3 sentences" a count.
    bound = bound or {"words": "about", "characters": "most"}.get(unit, "exactly")
    slack = max(1, round(number / 10))
    return {
        "most": {"maximum": number},
        "least": {"minimum": number},
        "under": {"maximum": number - 1},
        "over": {"minimum": number + 1},
        "exactly": {"minimum": number, "maximum": number},
        "about": {"minimum": max(1, number - slack), "maximum": number + slack},
    }[bound]
