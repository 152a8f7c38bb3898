"""Turn instructions into controls, in code. What is not understood is kept whole, as `other`."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from pydantic import ValidationError

from c3e.controls.conflicts import refuse_conflicts
from c3e.controls.control import Control
from c3e.controls.keywords import NEGATION, PASSIVE, QUOTED
from c3e.controls.lengths import LENGTH
from c3e.controls.wordings import read_clause
from c3e.errors import InputError
from c3e.limits import MAX_INSTRUCTION_CHARS, MAX_INSTRUCTIONS, TOO_MANY_INSTRUCTIONS
from c3e.text.sentences import LIST_MARKER, split_sentences
from c3e.text.words import one_line

_JOINT = re.compile(r"; ?(?:(?:and|but) )?|, (?:(?:and|but) )?| (?:and|but) ", re.IGNORECASE)
_VERB = re.compile(
    rf"(?:please |also )?(?:{NEGATION}|avoid|be|keep|make|write|use|focus(?:ing)?|concentrate"
    r"|emphasi[sz]e|highlight|mention|include|exclude|omit|leave out|name|list|limit|explain"
    r"|describe|start|begin|end|add|give|put|say|tell|translate|ensure|remove|cite|quote"
    r"|(?:work|weave) in|manage without|incorporate)"
    r" (?!of\b)",
    re.IGNORECASE,
)
# With one of these, a clause may hold for only part of the summary, or only sometimes.
_CONDITION = re.compile(
    r"\b(?:if|unless|otherwise|except|then|followed by|plus|either|instead|(?:for|per) (?:each"
    r"|every)"
    r"(?! (?:bullet|point|sentence)))\b|^(?:when(?:ever)?|where|for the|in the (?:first|last)"
    r"|after)\b"
    r"|\b(?:sentence|paragraph)s?(?: \w+)?,? (?:and|with) (?!no |don|do not"
    r"|avoid)(?:[\w-]+ ){0,3}bullet"
    r"|\bbullet(?:s| points),? (?:and|with) (?:a |one |a single )(?:sentence|paragraph)(?! each)",
    re.IGNORECASE,
)
_NEGATIVE = re.compile(rf"\b(?:{NEGATION}|no|avoid|without|omit|exclude)\b", re.IGNORECASE)


def read_instructions(items: Sequence[str | dict[str, Any] | Control]) -> list[Control]:
    """One control for each instruction. Raises `InputError` if two cannot both be met."""
    controls: list[Control] = []
    for item in items:
        for control in _read_text(item) if isinstance(item, str) else [_validate(item)]:
            if control not in controls:
                controls.append(control)
            if len(controls) > MAX_INSTRUCTIONS:
                raise InputError(TOO_MANY_INSTRUCTIONS)
    refuse_conflicts(controls)
    return controls


def _validate(item: dict[str, Any] | Control, wording: str = "") -> Control:
    try:
        return Control.model_validate(item)
    except ValidationError as error:
        if wording:
            raise InputError(f'no summary can meet "{wording}"; change its figures') from None
        raise InputError.from_validation(error) from None


def _read_text(text: str) -> Iterator[Control]:
    if len(text) > MAX_INSTRUCTION_CHARS:
        raise InputError(f"an instruction is over {MAX_INSTRUCTION_CHARS:,} characters; shorten it")
    in_a_list = "bullet" in text.lower()
    for clause, conditional in _clauses(text):
        found = None if conditional else read_clause(_plain(clause), in_a_list)
        for fields in found or [{"kind": "other"}]:
            own_words = {"instruction": clause} if not found or len(found) == 1 else {}
            yield _validate(fields | own_words, clause)


def _clauses(text: str) -> Iterator[tuple[str, bool]]:
    for line in map(one_line, text.splitlines()):
        line = line[marker.end() :] if (marker := LIST_MARKER.match(line)) else line
        hidden = _hide(line)
        for _, start, end in split_sentences(hidden):
            sentence = line[start:end].removesuffix(".").strip()
            if not any(character.isalnum() for character in sentence):
                continue
            if _CONDITION.search(_hide(sentence, QUOTED)):
                yield sentence, True
            else:
                yield from ((clause, False) for clause in _split(sentence))


def _split(sentence: str) -> Iterator[str]:
    start = 0
    joints = list(_JOINT.finditer(_hide(sentence)))
    for joint, following in zip_longest(joints, joints[1:]):
        before = sentence[start : joint.start()]
        after = sentence[joint.end() : following.start() if following else None]
        if before and after and _opens_clause(_plain(before), joint[0], _plain(after)):
            yield before
            start = joint.end()
    yield sentence[start:]


def _opens_clause(before: str, joint: str, after: str) -> bool:
    """Whether `after` is a new instruction, rather than the next item of a list."""
    if ";" in joint or _VERB.match(after):
        return True
    if QUOTED.match(after) and "," not in joint and before[-1] in "\"'\u201d":
        return False
    found = read_clause(after, in_a_list=True)
    if not found:
        return bool(re.match(r"(?i)(?:no|each|every) ", after)) and not _NEGATIVE.search(before)
    if PASSIVE.match(after):
        return True
    if found[0]["kind"] == "length" or re.match(r"(?i)(?:in|no|without|as a) |\w+:", after):
        return True
    # "Avoid jargon and bullet points" asks for no bullets, and "focus on the positive and
    # negative" for no tone.
    kinds = {fields["kind"] for fields in read_clause(before) or [{"kind": "other"}]}
    is_bare = " " not in after or ("other" in kinds and found[0]["kind"] in ("tone", "style"))
    is_closed = not kinds & {"other", "focus", "keywords"}
    is_negative = _NEGATIVE.search(before) and not (is_closed and "and" not in joint)
    return not is_negative and (is_closed or not is_bare)


def _plain(text: str) -> str:
    return text.replace("\u2019", "'").rstrip("!?, ")


def _hide(text: str, *patterns: re.Pattern[str]) -> str:
    """Blank out the spans that must not be split, keeping every offset."""
    text = text.replace("\u2019", "'")
    for pattern in patterns or (QUOTED, LENGTH):
        text = pattern.sub(lambda match: "X" * len(match[0]), text)
    return text
