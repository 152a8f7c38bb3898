"""Choose sentences that add up to a goal: a knapsack, solved by a beam over the options."""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from c3e.controls.count import measure
from c3e.controls.mentions import mentions
from c3e.editing.fitting.goal import UNLIMITED, Goal
from c3e.editing.fitting.pool import Option, Place
from c3e.text.words import terms

_BEAM = 600
_STRETCHES = 30
_RESULTS = 12
_SAME_CONTENT = 0.6
_COST_OF_UNUSED_WORD = 0.4


class _Choice(NamedTuple):
    worth: float = 0.0
    picks: tuple[int, ...] = ()
    words: int = 0
    characters: int = -1  # the first sentence has no space before it
    keywords: int = 0  # a bit for each keyword held
    taken: int = 0  # a bit for each option picked


def search(options: Sequence[Option], goal: Goal) -> list[list[Option]]:
    """The best few choices, best first. None is empty or over a ceiling."""
    if not options:
        return []
    repeats = _repeats(options)
    beam = [_Choice()]
    needed_until = {place: n for n, option in enumerate(options) for place in option.after}
    for _, group in groupby(enumerate(options), key=lambda item: item[1].place):
        grown = list(beam)
        for number, option in group:
            grown += _extend(beam, number, option, options, repeats[number], goal)
        best: dict[tuple[object, ...], _Choice] = {}
        for choice in grown:
            last = options[choice.picks[-1]].place if choice.picks else None
            key = _key(choice, goal, last if last and needed_until.get(last, 0) > number else None)
            if key not in best or choice.worth > best[key].worth:
                best[key] = choice
        beam = list(best.values())
        if len(beam) > _BEAM:
            beam = _thin(beam, goal)
    finished = [choice for choice in beam if choice.picks]
    ranked = heapq.nsmallest(_RESULTS, finished, key=lambda choice: _rank(choice, goal))
    return [[options[number] for number in choice.picks] for choice in ranked]


def _extend(
    beam: list[_Choice],
    number: int,
    option: Option,
    options: Sequence[Option],
    repeats: int,
    goal: Goal,
) -> list[_Choice]:
    words = measure("words", option.text)
    characters = len(option.text) + 1 + len(goal.marker)
    held = sum(mentions(option.text, *keyword) << bit for bit, keyword in enumerate(goal.keywords))
    return [
        _Choice(
            choice.worth + option.worth,
            (*choice.picks, number),
            choice.words + words,
            choice.characters + characters,
            choice.keywords | held,
            choice.taken | 1 << number,
        )
        for choice in beam
        if len(choice.picks) < goal.sentences[1]
        and choice.words + words <= goal.words[1]
        and choice.characters + characters <= goal.characters[1]
        and not choice.taken & repeats
        and (not option.after or (choice.picks and options[choice.picks[-1]].place in option.after))
    ]


def _key(choice: _Choice, goal: Goal, antecedent: Place | None) -> tuple[object, ...]:
    """Choices with one key have the same prospects, so only the best of them is kept."""
    return (
        _level(len(choice.picks), *goal.sentences),
        _level(choice.words, max(goal.words[0], int(goal.fill)), goal.words[1]),
        _level(choice.characters, *goal.characters),
        choice.keywords,
        antecedent,
    )


def _level(amount: int, floor: int, ceiling: int) -> int:
    """Past the floor, more makes no difference unless there is a ceiling to run into."""
    return min(amount, floor) if ceiling >= UNLIMITED else amount


def _thin(beam: list[_Choice], goal: Goal) -> list[_Choice]:
    """The best of every stretch of sizes, since short and long choices may each yet win."""
    longest = max(beam, key=lambda choice: choice.characters)
    width = longest.characters // _STRETCHES + 1
    stretches = defaultdict(list)
    for choice in beam:
        stretches[choice.characters // width].append(choice)
    return [longest] + [
        choice
        for stretch in stretches.values()
        for choice in heapq.nlargest(
            _BEAM // _STRETCHES, stretch, key=lambda c: (c.keywords.bit_count(), c.worth)
        )
    ]


def _rank(choice: _Choice, goal: Goal) -> tuple[int, float]:
    unmet = (
        (len(choice.picks) < goal.sentences[0])
        + (choice.words < goal.words[0])
        + (choice.characters < goal.characters[0])
        - choice.keywords.bit_count()
    )
    return unmet, _COST_OF_UNUSED_WORD * max(0, goal.fill - choice.words) - choice.worth


def _repeats(options: Sequence[Option]) -> list[int]:
    """For each option, a bit for each earlier one that says much the same."""
    contents = [frozenset(terms(option.text)) for option in options]
    found = []
    for number, (option, content) in enumerate(zip(options, contents, strict=True)):
        bits = 0
        for earlier, other in enumerate(contents[:number]):
            # What the draft says twice is its author's business.
            if option.place[0] == "source" or options[earlier].place[0] == "source":
                shared = len(content & other)
                bits |= (shared >= _SAME_CONTENT * min(len(content), len(other))) << earlier
        found.append(bits)
    return found
