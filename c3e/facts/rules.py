"""The checks that code makes: figures, dates, names, quotations and dropped qualifiers."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from c3e.facts.source import Source
from c3e.result import ErrorType
from c3e.text.numbers import Figure, find_figures
from c3e.text.words import STOP_WORDS, fold, one_line, stem, terms, words

_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_DATE_WORD = re.compile(
    rf"\b(?:{'|'.join(f'{_MONTHS} {_DAYS}'.split())})\b|\b(?:Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\b"
)
_QUOTATION = re.compile(
    r"\"([^\"]+)\"|\u201c([^\u201d]+)\u201d|«([^»]+)»|「([^」]+)」"
    r"|(?<!\w)['\u2018](\w[^'\u2019]+\S)['\u2019](?!\w)"
)
_NAME = r"[A-ZÀ-Þ][^\W\d_]+"
# A sentence's first word counts only before another capital, and if it ends like no common word.
_CAPITALISED = re.compile(
    rf"(?:(?<=[\w,;] )|^(?!\w+(?:ly|ing|ed|er|or|st|nt|s)\b)(?=\w+ {_NAME}))"
    rf"{_NAME}(?:[ -]{_NAME})*"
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
_BOTH_SIDES = 100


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
    return [
        *_figures(source, claim, passages),
        *_dates(source, claim, passages),
        *_quotations(source, claim, passages),
        *_qualifiers(claim, passages),
        *_names(source, claim, passages),
    ]


def _figures(source: Source, claim: str, passages: list[str]) -> Iterator[Fault]:
    for figure in find_figures(claim):
        if figure.in_words and figure.text.lower() in ("one", "first", "second", "third"):
            continue
        slots = [
            (_fit(claim, figure.start, figure.end, passage, other.start, other.end), other)
            for passage in passages
            for other in find_figures(passage)
        ]
        own = max((fit for fit, other in slots if figure.states(other)), default=0)
        rivals = [(f, o) for f, o in slots if not figure.states(o) and _alike(figure, o)]
        fit, rival = max(rivals, default=(0, None))
        if rival and fit >= _BOTH_SIDES > own:
            reason = f"The source says {rival.text}, not {figure.text}."
            yield Fault("swapped", figure.text, "circumstance", reason, rival.text)
        elif not any(figure.states(other) for other in source.figures):
            # A small count is often a fair tally of things that the source lists.
            rule = "count" if figure.value <= 12 and not figure.unit else "figure"
            likely = rival.text if rival and (fit or figure.unit) else None
            reason = f"The figure {figure.text} is not in the source."
            yield Fault(rule, figure.text, "circumstance", reason, likely)


def _alike(a: Figure, b: Figure) -> bool:
    def is_year(figure: Figure) -> bool:
        return bool(re.fullmatch(r"(?:1[5-9]|20)\d\d", figure.text))

    return a.unit == b.unit and is_year(a) == is_year(b) and b.text.lower() != "one"


def _dates(source: Source, claim: str, passages: list[str]) -> Iterator[Fault]:
    for date in _DATE_WORD.finditer(claim):
        name = date[0][:3]
        slots = [
            (_fit(claim, *date.span(), passage, *other.span()), other[0])
            for passage in passages
            for other in _DATE_WORD.finditer(passage)
            if (other[0] in _DAYS) == (date[0] in _DAYS)
        ]
        own = max((fit for fit, other in slots if other[:3] == name), default=0)
        fit, rival = max(((f, o) for f, o in slots if o[:3] != name), default=(0, None))
        if rival and fit >= _BOTH_SIDES > own:
            reason = f"The source says {rival}, not {date[0]}."
            yield Fault("swapped", date[0], "circumstance", reason, rival)
        elif f" {name.lower()}" not in source.wording and not source.has_numeric_dates:
            yield Fault("date", date[0], "circumstance", f"{date[0]} is not in the source.", rival)


def _fit(claim: str, start: int, end: int, passage: str, there: int, past: int) -> int:
    """How alike the words around two slots are; `_BOTH_SIDES` or more if anchored on both."""
    sides = (
        (words(claim[:start])[::-1], words(passage[:there])[::-1]),
        (words(claim[end:]), words(passage[past:])),
    )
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
    for name in _CAPITALISED.finditer(claim):
        parts = [word for word in re.split("[ -]", name[0]) if fold(word) not in STOP_WORDS]
        missing = [word for word in parts if not _is_known(source, word)]
        if missing:
            span = " ".join(missing) if " ".join(missing) in claim else missing[0]
            rule = "name" if missing == parts else "part_of_name"
            reason = f"{span} is not named in the source."
            yield Fault(rule, span, "entity", reason, _intended_name(source, claim, span, passages))


def _intended_name(source: Source, claim: str, span: str, passages: list[str]) -> str | None:
    """A name that stands in the same place in the evidence, or that is spelt much the same."""
    start = claim.find(span)
    names = [
        (_fit(claim, start, start + len(span), passage, *name.span()), name[0])
        for passage in passages
        for name in re.finditer(rf"\b{_NAME}(?: {_NAME}){{{span.count(' ')}}}", passage)
        if name[0] not in claim and fold(name[0]) not in STOP_WORDS
    ]
    fit, name = max(names, default=(0, None))
    alike = get_close_matches(span, [n for n in source.names if n[0] == span[0]], 1, 0.8)
    return name if fit >= _BOTH_SIDES else next(iter(alike), None)


def _is_known(source: Source, word: str) -> bool:
    if word.isupper() or _DATE_WORD.fullmatch(word) or word in ("Mr", "Mrs", "Ms", "Dr"):
        return True  # an acronym may stand for words that the source spells out
    folded = fold(word)
    # The shared start lets "Italian" follow from "Italy".
    return stem(folded) in source or f" {folded[: max(4, len(folded) - 3)]}" in source.wording
