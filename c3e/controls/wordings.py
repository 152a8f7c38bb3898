"""Read one clause, such as "Write a formal 50-word summary in French", from left to right."""

import re
from typing import Any

from c3e.controls.keywords import KEYWORDS, NEGATION, PASSIVE, read_keywords
from c3e.controls.lengths import LENGTH, read_length
from c3e.text.language import LANGUAGES

Fields = dict[str, Any]

_TONE = (
    "formal|informal|casual|neutral|objective|professional|friendly|positive|negative|optimistic"
    "|pessimistic|upbeat|serious|humorous|funny|sympathetic|empathetic|enthusiastic|critical"
    "|conversational|polite|urgent|cautious|impartial|unbiased|factual|warm|sombre|somber|hopeful"
)
_STYLE = "concise|brief|short|simple|clear|technical|non-technical|academic|journalistic|detailed"
_TEXT = r"(?:text|article|document|source|story|report|meeting|transcript|paper|draft)"
_FILLER = re.compile(
    r"[ ,:()]+|(?:please|(?:can|could) you|i (?:want|need|would like)|(?:be|make) sure(?: to"
    r"| that)?"
    r"|ensure(?: that)?|remember to|try to|aim for|(?:re)?write|written|give(?: me)?|provide"
    r"|produce"
    r"|create|make|keep|stay|put|present|answer|respond|output|format(?:ted)?|summari[sz]e|summary"
    rf"|(?:the|this) (?:{_TEXT}|(?:key|main) (?:points|ideas|findings|facts))|length|total|always"
    r"|also|only|just|should|must|has|have|use|using|be|is|it|this|that|the|an?|in|into|as|to|of"
    r"|consists? of|comprise|contain|run to|come to|(?:i|we)(?:'d like|'ve got)?|there is|tell"
    r"|with|and|you|your)(?![\w'-])",
    re.IGNORECASE,
)
_WORDS = r"(?!(?:the|an?|same|no|not|never|don't|do|avoid|without|in|with|use|keep|write) )[\w-]+"
# A negation reaches over a list, so what follows it must not be read as a request.
_LAST = r"(?!,| and )"
_LANGUAGE = "|".join(LANGUAGES.values())
_VIEW = r"(?:perspective|point of view|viewpoint|standpoint)"
_NO = rf"(?:no|without|avoid|{NEGATION}(?: use)?)(?: any)?"
_READERS = r"audience|readers?|child(?:ren)?|kids|executives?|beginners?|experts?|\w+-year-olds?"
# A kind, its value (or else the pattern's group), and a wording. The first to match wins.
_WORDINGS = [
    ("format", "prose", rf"{_NO} (?:bullet(?:s| points)|lists){_LAST}|prose"),
    ("format", "numbered", r"numbered (?:list|points)"),
    ("format", "bullets", r"bullet(?:ed|[ -]?point(?:ed)?)? (?:list|form)"),
    ("format", "bullets", r"bullet(?:s|[ -]?points)"),
    ("format", "paragraph", r"(?<=\ba )paragraph"),
    ("format", "", r"((?:markdown )?table|json|headline|tweet)"),
    ("style", "", r"((?:plain|simple) (?:english|language|words|terms))"),
    ("language", "", rf"(?:(?<=\bin )|language: )({_LANGUAGE})"),
    ("language", "", rf"translate (?:it |this |the summary )?(?:in)?to ({_LANGUAGE})"),
    ("perspective", "", rf"((?:first|second|third)[ -]person)(?: {_VIEW})?"),
    ("perspective", "", rf"(?:from|take|adopt) (?:the )?{_VIEW} of (.+)|{_VIEW}: (.+)"),
    ("perspective", "", r"(?:as seen by|through the eyes of) (.+)"),
    ("perspective", "", rf"from (.+?)(?:'s?)? {_VIEW}"),
    ("tone", "", rf"(?:(?:adopt|maintain) an? )?({_WORDS}(?:(?:,| and)? {_WORDS})?) tone"),
    ("tone", "", r"tone(?::| should be| must be| is)? (.+)"),
    ("tone", "", rf"(?:sound )?((?:more |very )?(?:{_TONE}))(?:ly)?(?: language| style)?"),
    ("tone", "", rf"(?:sound|come across as) ({_WORDS})$"),
    ("style", "", r"(like an? .+)"),
    ("style", "", rf"style(?: of|:) (.+)|({_WORDS})[ -]style"),
    ("style", "", r"((?:active|passive) voice|(?:past|present) tense)"),
    ("style", "", rf"((?:more |very )?(?:{_STYLE}))(?:ly)?(?: language)?"),
    ("style", "", rf"({_NO} jargon{_LAST}|(?:explain (?:it )?)?like i'm \w+)"),
    ("style", "", rf"(for (?:an? )?(?:[\w-]+ ){{0,2}}(?:{_READERS}))"),
]
_PHRASES = [
    (kind, value, re.compile(rf"(?:{pattern})(?![\w'-])", re.IGNORECASE))
    for kind, value, pattern in _WORDINGS
]
_FOCUS = re.compile(
    r"(?:(?:focus(?:s?es|s?ing|s?ed)?|concentrat(?:e|ing)|cent(?:er|re))(?: \w+ly| only)? on|focus:"
    r"|(?:the )?emphasis on|(?:mostly|mainly|chiefly) (?:care )?about"
    r"|emphasi[sz](?:e|es|ing)|highlight(?:s|ing)?|(?<=summary )about) (.+)",
    re.IGNORECASE,
)
_TOPIC = re.compile(r"summari[sz]e (?:only )?(the .+)", re.IGNORECASE)
# "The causes in 50 words" ends in a limit; "the first 3 sentences" does not.
_TAIL = re.compile(r",? (?:in|using|as) (?!the\b)| (?=within |\()", re.IGNORECASE)
_LONGEST_TAIL = 80


def read_clause(clause: str, in_a_list: bool = False) -> list[Fields] | None:
    """The controls in a clause, or None unless every word of it is understood."""
    if found := _scan(clause, in_a_list):
        return found
    if (passive := PASSIVE.match(clause)) and (fields := read_keywords(passive)):
        return [fields]
    topic = _TOPIC.match(clause)
    return _with_tail("focus", topic[1]) if topic else None


def _scan(clause: str, in_a_list: bool) -> list[Fields] | None:
    found: list[Fields] = []
    position = 0
    while position < len(clause):
        in_a_list = in_a_list or any(fields.get("unit") == "bullets" for fields in found)
        if piece := _piece(clause, position, in_a_list):
            found += piece[0]
            position = piece[1]
        elif filler := _FILLER.match(clause, position):
            position = filler.end()
        else:
            return None
    return found


def _piece(clause: str, start: int, in_a_list: bool) -> tuple[list[Fields], int] | None:
    if (match := LENGTH.match(clause, start)) and (fields := read_length(match, in_a_list)):
        if clause.lower().startswith((" of the ", " of this "), match.end()):
            return None
        if fields["unit"] == "paragraphs" and fields.get("maximum") == 1:
            fields = {"kind": "format", "value": "paragraph"}
        style = [{"kind": "style", "value": match["adjective"]}] if match["adjective"] else []
        return [fields, *style], match.end()
    if (match := KEYWORDS.match(clause, start)) and (fields := read_keywords(match)):
        return [fields], match.end()
    if match := _FOCUS.match(clause, start):
        return _with_tail("focus", match[1]), match.end()
    for kind, value, pattern in _PHRASES:
        if match := pattern.match(clause, start):
            text = value or next(filter(None, match.groups()))
            return _with_tail(kind, text), match.end()
    return None


def _with_tail(kind: str, value: str) -> list[Fields]:
    for joint in _TAIL.finditer(value, max(0, len(value) - _LONGEST_TAIL)):
        tail = _scan(value[joint.start() :], False)
        if tail and any(fields["kind"] in ("length", "format", "tone") for fields in tail):
            return [{"kind": kind, "value": value[: joint.start()]}, *tail]
    return [{"kind": kind, "value": value}]
