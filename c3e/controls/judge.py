"""Decide which controls a summary meets: in code where it can count, else by a model."""

import re
from collections.abc import Sequence

from c3e.controls.control import Control, quoted
from c3e.controls.count import count, measure, result_of
from c3e.controls.lengths import NUMBER, read_number
from c3e.controls.mentions import mentions, passages_with
from c3e.errors import ReplyError
from c3e.facts.source import Source
from c3e.models.chat import Chat
from c3e.prompts.controls import Ruling, judge_request
from c3e.result import ControlResult

_SOURCE_WORDS = (1500, 400, 0)
_MET = {"met": True, "unmet": False, "unsure": None}
_ROLL_CALL = re.compile(rf"(?:name|list) (?:all|each of)(?: of)?(?: the)? ({NUMBER}) [a-z]", re.I)


def judge_controls(
    controls: Sequence[Control], summary: str, source: Source, chat: Chat
) -> list[ControlResult]:
    """One result for each control, in order, for one chat call at most."""
    counted = [_in_code(control, summary, source) for control in controls]
    rest = [control for control, result in zip(controls, counted, strict=True) if not result]
    judged = iter(_by_model(rest, summary, source, chat) if rest else ())
    return [result or next(judged) for result in counted]


def adherence(results: Sequence[ControlResult]) -> int | None:
    """5 if all that were checked are met; else 3, less one for each further miss, down to 1."""
    checked = [result.met for result in results if result.met is not None]
    if not checked:
        return None
    return 5 if all(checked) else max(1, 4 - checked.count(False))


def _in_code(control: Control, summary: str, source: Source) -> ControlResult | None:
    result = count(control, summary)
    if result is None:
        return _too_short_to_list(control, summary)
    if control.kind != "keywords":
        return result
    unknown = [
        phrase
        for phrase in control.include + control.exclude
        if not mentions(summary, phrase, control.loose)
        and not passages_with(source, phrase, control.loose)
    ]
    # If the source never says "weather", then "mention the weather" is not about that word.
    described = [p for p in unknown if control.loose and p.islower() and not re.search(r"\d", p)]
    if described and (result.met or (unknown == described and control.include)):
        return None
    if absent := [phrase for phrase in unknown if phrase in control.include]:
        result.detail += f" The source does not mention {quoted(absent)}, and nothing is invented."
    return result


def _too_short_to_list(control: Control, summary: str) -> ControlResult | None:
    asked = _ROLL_CALL.match(control.instruction)
    length = measure("words", summary)
    if asked and length < (things := read_number(asked[1])) < 1000:
        return result_of(control, False, f"{length} words cannot name {things} things.")
    return None


def _by_model(
    controls: Sequence[Control], summary: str, source: Source, chat: Chat
) -> list[ControlResult]:
    rulings: list[Ruling] = []
    excuse = "The model gave no usable verdict."
    if chat.small:
        excuse = f"Code cannot count this, and {chat.backend.name} is too small to judge it."
    else:
        wordings = [control.instruction for control in controls]
        topic = " ".join([*wordings, summary])
        extracts = (source.read(source.select(topic, n)) if n else "" for n in _SOURCE_WORDS)
        requests = (judge_request(wordings, summary, extract) for extract in extracts)
        if request := next(filter(chat.fits, requests), None):
            try:
                rulings = chat.ask(request).verdicts
            except ReplyError as error:
                excuse = f"Not judged: {error}."
        else:
            excuse = "The summary and the instructions do not fit the model's window."
    results = []
    for number, control in enumerate(controls, 1):
        own = [ruling for ruling in rulings if ruling.number == number]
        if len(own) == 1 and own[0].reason.strip():
            results.append(result_of(control, _MET[own[0].verdict], own[0].reason.strip()))
        else:
            results.append(result_of(control, None, excuse))
    return results
