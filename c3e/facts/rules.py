"""The checks that code makes: figures, dates, names, quotations and dropped qualifiers."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from c3e.facts.claims import Statement
from c3e.facts.names import DATE_WORD, DAYS, MONTHS, NAME, unknown_names
from c3e.facts.source import Source
from c3e.result import ErrorType
from c3e.text.numbers import Figure, find_figures
from c3e.text.words import STOP_WORDS, fold, one_line, stem, terms, words

_QUOTATION = re.compile(
    r"\"([^\"]+)\"|\u201c([^\u201d]+)\u201d|«([^»]+)»|「([^」]+)」"
    r"|(?<!\w)['\u2018](\w[^'\u2019]+\S)['\u2019](?!\w)"
)
_NEGATION = r"not|never|no longer|cannot|\w+n['\u2019]t|(?:failed|refused|declined) to"
_DENIAL = r"(?:den(?:y|ies|ied)|disputed?|doubts?|false|untrue|(?:rumou?r|myth)s?) that"
_HEDGE = r"may|might|could|allegedly|reportedly|possibly|probably|perhaps"
_QUALIFIER = re.compile(rf"\b(?:{_NEGATION}|{_DENIAL}|(?P<hedge>{_HEDGE}))\s+(?!only|just)(?=\w)")
_ANY_QUALIFIER = re.compile(
    rf"\b(?:{_NEGATION}|{_HEDGE}|no|none|nor|neither|without|can|if|whether|un\w+|"
    r"(?:den[iy]|refus|fail|declin|reject|suggest|alleg|potential|possib|likel|risk|fear|consider|"
    r"suspect|accus|claim|believ|appear|seem|hop|expect|plan|lack|avoid|abl|warn|disput)\w*)\b",
    re.IGNORECASE,
)
_OTHER_PRONOUN = {"He": "She", "She": "He", "His": "Her", "Her": "His"}
_TABLE_SCALES = {"thousands": 1e3, "millions": 1e6, "billions": 1e9}
_BOTH_SIDES = 100
_MOST_SLOTS = 40
_MOST_NAMES = 10
_CONTEXT = 60


class Fault(NamedTuple):
    """`remedy` is the source's own wording for `span`, where code can tell."""

    rule: str
    span: str
    error_type: ErrorType
    reason: str
    remedy: str | None = None

    @property
    def certain(self) -> bool:
        """The others are only hints: a count may be a tally, and a name may be known in full."""
        return self.rule not in ("count", "part_of_name")


def find_faults(source: Source, claim: str, language: str = "English") -> list[Fault]:
    if language != source.language:
        return []  # a translation keeps neither wording nor the spelling of figures
    if language != "English":
        return list(_quotations(source, claim, []))
    nearest = source.rank(terms(claim), 4)
    passages = [one_line(source.passages[number].text) for number in nearest]
    figures = list(_figures(source, claim, passages))
    # A figure with the wrong date is one error: mending both ends would make it again.
    mismatched = any(fault.rule == "swapped" for fault in figures)
    return [
        *figures,
        *(f for f in _dates(source, claim, passages) if not (mismatched and f.rule == "swapped")),
        *_quotations(source, claim, passages),
        *_qualifiers(claim, passages),
        *_names(source, claim, passages),
    ]


def wrong_pronoun(source: Source, claim: Statement) -> Iterator[Fault]:
    """A near copy with "He" for "She". A checker is shown the name, so it cannot see this."""
    pronoun, wanted = claim.text.partition(" ")[0], set(terms(claim.text))
    if other := _OTHER_PRONOUN.get(pronoun):
        copies = [n for n in source.rank(wanted, 4) if wanted <= source.terms[n]]
        if copies and all(source.passages[n].text.startswith(f"{other} ") for n in copies):
            yield Fault("pronoun", pronoun, "coreference", f'The source says "{other}".')


def _figures(source: Source, claim: str, passages: list[str]) -> Iterator[Fault]:
    figures = find_figures(claim)
    nearby = [(text, other) for text in passages for other in find_figures(text)] if figures else []
    for figure in figures:
        if figure.in_words and figure.text.lower() in ("one", "first", "second", "third"):
            continue
        slots = [
            (_fit(claim, figure.start, figure.end, passage, other.start, other.end), other)
            for passage, other in nearby[:_MOST_SLOTS]
        ]
        own = max((fit for fit, other in slots if figure.states(other)), default=0)
        rivals = [(f, o) for f, o in slots if not figure.states(o) and _alike(figure, o)]
        fit, rival = max(rivals, default=(0, None))
        missing = f"The figure {figure.text} is not in the source."
        if _is_derived(source, figure, [other for _, other in slots]):
            yield Fault("count", figure.text, "circumstance", missing)
        elif rival and fit >= _BOTH_SIDES > own:
            reason = f"The source says {rival.text}, not {figure.text}."
            yield Fault("swapped", figure.text, "circumstance", reason, rival.text)
        elif not any(figure.states(other) for other in source.figures):
            # A small count is often a fair tally of things that the source lists.
            rule = "count" if figure.value <= 12 and not figure.unit else "figure"
            likely = rival.text if rival and (fit or figure.unit) else None
            yield Fault(rule, figure.text, "circumstance", missing, likely)


def _is_derived(source: Source, figure: Figure, nearby: list[Figure]) -> bool:
    """Not stated, but the total of two figures, or one from a table that is "in millions"."""
    if any(figure.states(other) for other in source.figures):
        return False
    scales = [scale for word, scale in _TABLE_SCALES.items() if f" in {word} " in source.wording]
    values = [other.value * scale for scale in scales for other in source.figures]
    if figure.value > 12 and not figure.unit:
        values += [a.value + b.value for a, b in pairwise(nearby) if not (a.unit or b.unit)]
    return any(figure.low <= value <= figure.high for value in values)


def _alike(a: Figure, b: Figure) -> bool:
    def is_year(figure: Figure) -> bool:
        return bool(re.fullmatch(r"(?:1[5-9]|20)\d\d", figure.text))

    return a.unit == b.unit and is_year(a) == is_year(b) and b.text.lower() != "one"


def _dates(source: Source, claim: str, passages: list[str]) -> Iterator[Fault]:
    for date in DATE_WORD.finditer(claim):
        name = date[0][:3]
        slots = [
            (_fit(claim, *date.span(), passage, *other.span()), other[0])
            for passage in passages
            for other in DATE_WORD.finditer(passage)
            if (other[0] in DAYS) == (date[0] in DAYS)
        ]
        own = max((fit for fit, other in slots if other[:3] == name), default=0)
        fit, rival = max(((f, o) for f, o in slots if o[:3] != name), default=(0, None))
        if rival and fit >= _BOTH_SIDES > own:
            reason = f"The source says {rival}, not {date[0]}."
            yield Fault("swapped", date[0], "circumstance", reason, rival)
        elif not (_spellings(name).search(source.wording) or source.has_numeric_dates):
            yield Fault("date", date[0], "circumstance", f"{date[0]} is not in the source.", rival)


def _spellings(start: str) -> re.Pattern[str]:
    """A month or weekday in full or abbreviated, and not "money" for "Monday"."""
    full = next(name for name in f"{MONTHS} {DAYS}".split() if name.startswith(start)).lower()
    return re.compile(f" (?:{'|'.join(full[:end] for end in range(3, len(full) + 1))})s?[ \\d]")


def _fit(claim: str, start: int, end: int, passage: str, there: int, past: int) -> int:
    """How alike the words around two slots are; `_BOTH_SIDES` or more if anchored on both."""
    sides = zip(_context(claim, start, end), _context(passage, there, past), strict=True)
    anchors = []
    for ours, theirs in sides:
        shared = []
        for a, b in zip(ours, theirs, strict=False):
            if stem(a) != stem(b):
                break
            shared.append(a)
        content = sum(word not in STOP_WORDS or word == "may" for word in shared)
        anchors.append(content or int(not ours and not theirs))
    return sum(anchors) + _BOTH_SIDES * all(anchors)


@lru_cache(maxsize=1024)
def _context(text: str, start: int, end: int) -> tuple[list[str], list[str]]:
    """The words on each side of a slot, nearest first."""
    return words(text[max(0, start - _CONTEXT) : start])[::-1], words(text[end : end + _CONTEXT])


def _quotations(source: Source, claim: str, passages: list[str]) -> Iterator[Fault]:
    for quotation in _QUOTATION.finditer(claim):
        quoted = _quoted(quotation)
        for part in re.split(r"\.\.\.|…|\[[^]]*]", quoted):
            if (wording := " ".join(words(part))) and f" {wording} " not in source.wording:
                reason = f"The quotation {quotation[0]} is not in the source word for word."
                real = (_quoted(q) for p in passages[:1] for q in _QUOTATION.finditer(p))
                alike = (q.rstrip(",.") for q in real if len(q) <= 2 * len(quoted) + 5)
                yield Fault("quotation", quoted, "out_of_article", reason, next(alike, None))
                break


def _quoted(quotation: re.Match[str]) -> str:
    return next(filter(None, quotation.groups()))


def _qualifiers(claim: str, passages: list[str]) -> Iterator[Fault]:
    """A near copy of a source sentence that leaves out its "not", "denied that" or "may"."""
    wanted = set(terms(claim))
    copies = [passage for passage in passages if wanted <= set(terms(passage))]
    if not copies or _ANY_QUALIFIER.search(claim):
        return
    dropped = [_dropped_qualifier(claim, passage) for passage in copies]
    if all(dropped):
        yield from filter(None, dropped[:1])


def _dropped_qualifier(claim: str, passage: str) -> Fault | None:
    spelling = {stem(fold(word)): word for word in re.findall(r"\w+", claim)}
    for qualifier in _QUALIFIER.finditer(passage):
        governed = terms(passage[qualifier.end() :])[:1]
        if governed and governed[0] in spelling and terms(passage).count(governed[0]) == 1:
            kind = "caveat" if qualifier["hedge"] else "denial"
            reason = f'The source\'s {kind} "{qualifier[0].strip()}" is left out.'
            return Fault("qualifier", spelling[governed[0]], "predicate", reason)
    return None


def _names(source: Source, claim: str, passages: list[str]) -> Iterator[Fault]:
    for span, whole in islice(unknown_names(source, claim), _MOST_NAMES):
        reason = f"{span} is not named in the source."
        remedy = _intended_name(source, claim, span, passages)
        yield Fault("name" if whole else "part_of_name", span, "entity", reason, remedy)


def _intended_name(source: Source, claim: str, span: str, passages: list[str]) -> str | None:
    """A name that stands in the same place in the evidence, or that is spelt much the same."""
    start = claim.find(span)
    names = [
        (_fit(claim, start, start + len(span), passage, *name.span()), name[0])
        for passage in passages
        for name in re.finditer(rf"\b{NAME}(?: {NAME}){{{span.count(' ')}}}", passage)
        if name[0] not in claim and fold(name[0]) not in STOP_WORDS
    ]
    fit, name = max(names, default=(0, None))
    alike = get_close_matches(span, [n for n in source.names if n[0] == span[0]], 1, 0.8)
    return name if fit >= _BOTH_SIDES else next(iter(alike), None)
