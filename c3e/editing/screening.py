"""What can be held against an edit before its facts are checked."""

import re

from c3e.editing.remedies import Case
from c3e.facts.claims import find_claims, refers_back
from c3e.facts.injection import addresses_summariser
from c3e.prompts.repair import BLANK
from c3e.text.sentences import ENDING
from c3e.text.words import one_line, terms

_BROKEN = re.compile(
    r"\b(\w+(?: \w+){0,2}) \1\b"
    r"|\b(?:a|an|the) (?:a|an|the|of|in|on|at|to|and|for|with|is|are|was|has|have) "
    r"|\b(?:a|an|the|of|to|and|or|but|with|for|from|by|at|as|that|than) ?[,.]"
    r"|\b(?:in|at|of|for|from|by|with) (?:in|at|of|for|by|with|on|has|have|is|are|was|were) "
    r'|, ?[,.]|\( ?\)|""| [,.]'
)


def objection(case: Case, text: str) -> str | None:
    """Why `text` cannot stand in for the sentence, if there is a reason."""
    original = one_line(case.claim.text)
    before, after = set(terms(original)), set(terms(text))
    small = case.run.chat("editor").small
    if text == original:
        return "nothing changed"
    if BLANK[:2] in text and BLANK[:2] not in original:
        return "a gap is left"
    if "\n" in text or len(find_claims(text)) > (1 if small else 2) or addresses_summariser(text):
        return "not one sentence"
    if not _is_well_formed(text, original):
        return "not grammatical"
    if refers_back(text) and not refers_back(original):
        return "a pronoun with nothing to refer to"
    # Anything more is a replacement, which needs a confirmed flag.
    keeps_most = 2 * len(before & after) >= len(before)
    if not keeps_most and (small or not case.run.verifier.confirms(case.claim)):
        return "too much changed"
    if not case.run.verifier.checker.is_fluent(text, original):
        return "not grammatical"
    return None


def _is_well_formed(text: str, original: str) -> bool:
    """No flaw that the original did not have."""
    return (
        len(_BROKEN.findall(text)) <= len(_BROKEN.findall(original))
        and (bool(ENDING.search(text)) or not ENDING.search(original))
        and (not text[0].islower() or original[0].islower())
        and _unpaired(text) in (0, _unpaired(original))
    )


def _unpaired(text: str) -> int:
    return abs(text.count("(") - text.count(")")) + sum(map(text.count, '"\u201c\u201d')) % 2
