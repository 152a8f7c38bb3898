"""Find the names in a claim that the source does not hold in any form."""

import re
from collections.abc import Iterator

from c3e.facts.source import Source
from c3e.text.words import STOP_WORDS, fold, stem

MONTHS = "January February March April May June July August September October November December"
DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
DATE_WORD = re.compile(
    rf"\b(?:{'|'.join(f'{MONTHS} {DAYS}'.split())})\b|\b(?:Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\b"
)
NAME = r"[A-ZÀ-Þ][^\W\d_]+"
# A sentence's first word counts only before another capital, and if it ends like no common word.
_CAPITALISED = re.compile(
    rf"(?:(?<=[\w,;] )|^(?!\w+(?:ly|ing|ed|er|or|st|nt|s)\b)(?=\w+ {NAME}))"
    rf"{NAME}(?:[ -]{NAME})*"
)
_LABEL = re.compile(r"\W*(?:[\w&'-]+ ){0,3}[\w'-]+\W{0,2}:")
# Forms of one name that share no start.
_KIN = [
    group.split("/")
    for group in """dutch/netherlands/holland french/france welsh/wales irish/ireland greek/greece
    swiss/switzerland danish/denmark spanish/spain polish/poland turkish/turkey finnish/finland
    scottish/scotland english/england british/britain/uk american/america/usa/states""".split()
]


def unknown_names(source: Source, claim: str) -> Iterator[tuple[str, bool]]:
    """Each unknown run of words, and whether it is the whole name. "Next Steps:" names nothing."""
    label = _LABEL.match(claim)
    for name in _CAPITALISED.finditer(claim, label.end() if label else 0):
        parts = [word for word in re.split("[ -]", name[0]) if fold(word) not in STOP_WORDS]
        missing = [word for word in parts if not _is_known(source, word)]
        if missing and not _has_initials(source, parts):
            yield " ".join(missing) if " ".join(missing) in claim else missing[0], missing == parts


def _is_known(source: Source, word: str) -> bool:
    if word.isupper() or DATE_WORD.fullmatch(word) or word in ("Mr", "Mrs", "Ms", "Dr"):
        return True  # an acronym may stand for words that the source spells out
    folded = fold(word)
    forms = next((group for group in _KIN if folded in group), [folded])
    # The shared start lets "Italian" follow from "Italy".
    start = f" {folded[: max(4, len(folded) - 3)]}"
    return any(stem(form) in source for form in forms) or start in source.wording


def _has_initials(source: Source, parts: list[str]) -> bool:
    initials = r"\.?".join(word[0] for word in parts)
    return len(parts) > 1 and bool(re.search(rf"\b{initials}\b", source.text))
