"""Have a model type the instructions that code could not read."""

from collections.abc import Sequence
from contextlib import suppress

from c3e.controls.conflicts import refuse_conflicts
from c3e.controls.control import Control
from c3e.controls.mentions import mentions
from c3e.errors import ReplyError
from c3e.models.chat import Chat
from c3e.prompts.controls import Reading, interpret_request


def interpret(controls: Sequence[Control], chat: Chat) -> list[Control]:
    """The same instructions in the same order. One that stays `other` is judged by a model."""
    typed = list(controls)
    places = [place for place, control in enumerate(typed) if control.kind == "other"]
    # A small model's misreading would be counted, and reported as met.
    if chat.small:
        return typed
    request = interpret_request([typed[place].instruction for place in places])
    if not chat.fits(request):
        return typed
    try:
        readings = {reading.number: reading for reading in chat.ask(request).readings}
    except ReplyError:
        return typed
    for number, place in enumerate(places, 1):
        if number in readings:
            # A reading that is incomplete or contradicts the rest is more likely wrong than they.
            with suppress(ValueError):
                control = _to_control(readings[number], typed[place].instruction)
                refuse_conflicts([*typed[:place], control, *typed[place + 1 :]])
                typed[place] = control
    return typed


def _to_control(reading: Reading, instruction: str) -> Control:
    if not all(mentions(instruction, phrase) for phrase in reading.include + reading.exclude):
        raise ValueError("the keywords are not the user's")
    fields = reading.model_dump(exclude={"number", "reason"})
    if reading.kind in ("length", "keywords"):
        fields["value"] = ""
    return Control(instruction=instruction, **fields)
