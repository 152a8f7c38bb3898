"""The controls that code can count. docs/instructions.md states each rule."""

import re
from collections.abc import Sequence

from c3e.controls.control import LAYOUTS, LISTS, Control, quoted
from c3e.controls.keywords import QUOTED
from c3e.controls.mentions import breaks_ban, mentions
from c3e.facts.claims import find_claims
from c3e.result import ControlResult
from c3e.text.language import LANGUAGES, language_of
from c3e.text.sentences import LIST_MARKER, Span, split_blocks
from c3e.text.words import STOP_WORDS, UNSPACED

Outcome = tuple[bool, str]

_TOKEN = re.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}]+")
_MARKER = re.compile(rf"^[ \t]*(?:{LIST_MARKER.pattern})", re.MULTILINE)
_WORDS_IN = {"words": 1.0, "characters": 1 / 6.2, "sentences": 25, "bullets": 25, "paragraphs": 100}
_OPENERS = [
    *map(str.title, sorted(STOP_WORDS)),
    *"Although Since Though Unless Yet Now Later Today Yesterday Tomorrow Tonight Soon".split(),
]
_PRONOUNS = {
    # "I" after a name is a numeral, as in "Elizabeth I"; "us" may be a country.
    "first": re.compile(
        rf"(?:^|[.!?,:] |\b(?:[a-z]\w*|\w+ly|{'|'.join(_OPENERS)}) |^\W+)[Ii]\b(?!\.\w|-)"
        r"|\b(?:[Ww]e|[Mm]y|[Oo]ur|me|myself)\b"
        r"|(?<!the )\bus\b(?=[.,]| (?:to|the|an?|that)\b)",
        re.MULTILINE,
    ),
    "second": re.compile(r"\b[Yy]our?\b"),
}


def count(control: Control, summary: str) -> ControlResult | None:
    """None when code cannot tell."""
    outcome = None
    if control.kind == "length":
        outcome = _length(control, summary)
    elif control.kind == "keywords":
        outcome = _keywords(control, summary)
    elif control.kind == "format" and control.value in LAYOUTS:
        outcome = _format(control.value, summary)
    elif control.kind == "language":
        outcome = _language(control.value, summary)
    elif person := person_of(control):
        outcome = _person(person, summary)
    return result_of(control, *outcome) if outcome else None


def result_of(control: Control, met: bool | None, detail: str) -> ControlResult:
    return ControlResult(instruction=control.instruction, kind=control.kind, met=met, detail=detail)


def word_budget(controls: Sequence[Control]) -> int | None:
    """Roughly the most words that the length controls allow; None if they set no ceiling."""
    whole = [(c, _WORDS_IN[c.unit]) for c in controls if c.unit and not c.per]
    ceilings = [c.maximum * size for c, size in whole if c.maximum]
    if not ceilings:
        return None
    floors = [c.minimum or 0 for c, _ in whole if c.unit == "words"]
    return max(1, round(min(ceilings)), *floors)


def measure(unit: str, text: str) -> int:
    if unit == "words":
        tokens = _TOKEN.findall(_MARKER.sub("", text))
        return sum(any(character.isalnum() for character in token) for token in tokens)
    if unit == "characters":
        return len(text.strip())
    if unit == "sentences":
        return len(find_claims(text))
    if unit == "bullets":
        return len(_bullets(text))
    return sum(bool(part.strip()) for part in re.split(r"\n\s*\n", text))


def wants_list(control: Control) -> bool:
    is_list = control.kind == "format" and control.value in LISTS
    return is_list or control.unit == "bullets" or control.per == "bullet"


def person_of(control: Control) -> str | None:
    """ "first", "second" or "third", if that is all the control asks."""
    person = re.fullmatch(r"(first|second|third)[ -]person", control.value.lower())
    return person[1] if person and control.kind == "perspective" else None


def _bullets(text: str) -> list[Span]:
    return [block for block in split_blocks(text) if LIST_MARKER.match(block.text)]


def _length(control: Control, summary: str) -> Outcome:
    unit = str(control.unit)
    if wants_list(control) and not _bullets(summary):
        return False, "The summary is not a list."
    if not control.per:
        amount = measure(unit, summary)
        return control.allows(amount), f"{unit.title()}: {amount}; wanted {control.bounds}."
    parts = _bullets(summary) if control.per == "bullet" else find_claims(summary)
    amounts = [measure(unit, _MARKER.sub("", part.text)) for part in parts]
    listed = ", ".join(map(str, amounts))
    detail = f"{unit.title()} per {control.per}: {listed}; wanted {control.bounds}."
    return all(map(control.allows, amounts)), detail


def _keywords(control: Control, summary: str) -> Outcome:
    missing = [p for p in control.include if not mentions(summary, p, control.loose)]
    banned = [p for p in control.exclude if breaks_ban(summary, p, control.loose)]
    met = not (missing or banned)
    if met:
        parts = [("Present", control.include), ("Absent", control.exclude)]
    else:
        parts = [("Missing", missing), ("Present, but not allowed", banned)]
    return met, " ".join(f"{label}: {quoted(phrases)}." for label, phrases in parts if phrases)


def _format(layout: str, summary: str) -> Outcome:
    bullets = _bullets(summary)
    if layout in LISTS:
        items = [b for b in bullets if b.text[0].isdigit() == (layout == "numbered")]
        claims = find_claims(summary)
        outside = sum(not any(b.start <= c.start < b.end for b in items) for c in claims)
        name = "numbered" if layout == "numbered" else "bulleted"
        return bool(items) and not outside, f"Sentences outside a {name} list: {outside}."
    if bullets:
        return False, "The summary holds a list."
    paragraphs = max(measure("paragraphs", summary), len(list(split_blocks(summary))))
    return layout == "prose" or paragraphs == 1, f"Paragraphs: {paragraphs}, with no list."


def _language(wanted: str, summary: str) -> Outcome | None:
    found = language_of(summary) if wanted.title() in LANGUAGES.values() else None
    if found is None:
        return None
    if found == wanted.title():
        others = {language_of(claim.text) for claim in find_claims(summary)} - {found, None}
        # Neighbouring languages are confused on a single sentence, but not with English.
        if others and "English" in (found, *others):
            return False, f"Part of the summary is not in {found}."
    return found == wanted.title(), f"The summary is in {found}."


def _person(wanted: str, summary: str) -> Outcome | None:
    if language_of(summary) != "English":
        return None
    unquoted = QUOTED.sub("", summary)
    used = [person for person, pronouns in _PRONOUNS.items() if pronouns.search(unquoted)]
    detail = (
        f"Outside quotations it has {' and '.join(used) or 'no first or second'}-person pronouns."
    )
    return (not used if wanted == "third" else wanted in used), detail
