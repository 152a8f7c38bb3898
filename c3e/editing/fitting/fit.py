"""The best text that a pool allows, with every new sentence verified."""

from collections.abc import Sequence
from typing import NamedTuple

from c3e.controls.control import Control
from c3e.editing.fitting.goal import Goal, misses
from c3e.editing.fitting.layout import as_asked, as_drafted
from c3e.editing.fitting.pool import Option, Pool
from c3e.editing.fitting.search import search
from c3e.facts.verifier import Verifier

_TRIES = 5


class Fit(NamedTuple):
    text: str
    choice: list[Option]
    misses: int


def fit(
    pool: Pool, controls: Sequence[Control], verifier: Verifier, refocus: bool = False
) -> Fit | None:
    """If no choice meets every control, the length or the bans are given up for the rest."""
    best: Fit | None = None
    unlimited = [c for c in controls if c.unit in (None, "bullets", "paragraphs")]
    unbanned = [
        c for c in controls if not (c.exclude or c.per or c.kind in ("language", "perspective"))
    ]
    for attempt, kept in enumerate((controls, unlimited, unbanned)):
        if attempt and (len(kept) == len(controls) or (best and not best.misses)):
            continue
        goal = Goal(kept, pool.draft)
        found = _verified(pool.options(goal, refocus), goal, pool.draft, verifier)
        if found:
            found = found._replace(misses=misses(controls, found.text))
            best = found if best is None or found.misses < best.misses else best
    return best


def _verified(options: list[Option], goal: Goal, draft: str, verifier: Verifier) -> Fit | None:
    """Checking is slow, so only what was chosen is checked, and the search is run again."""
    passed: set[str] = set()
    for tries_left in reversed(range(_TRIES)):
        if not tries_left:
            options = [o for o in options if o.text in passed or _is_kept(o)]
        found = _laid_out(search(options, goal), goal, draft)
        if found is None:
            return None
        new = [o.text for o in found.choice if o.text not in passed and not _is_kept(o)]
        verdicts = dict(zip(new, verifier.accepts(new) if new else [], strict=True))
        if all(verdicts.values()):
            return found
        passed.update(text for text, accepted in verdicts.items() if accepted)
        options = [option for option in options if verdicts.get(option.text, True)]
        if tries_left == 2:
            options = [o for o in options if o.text in passed or not o.edited]
    return None


def _is_kept(option: Option) -> bool:
    return option.place[0] == "draft" and not option.edited


def _laid_out(choices: list[list[Option]], goal: Goal, draft: str) -> Fit | None:
    """The search's sums are estimates; the count that matters is that of the finished text."""
    best: Fit | None = None
    for choice in choices:
        for text in (as_drafted(choice, draft), as_asked([o.text for o in choice], goal)):
            found = Fit(text, choice, misses(goal.controls, text))
            if not found.misses:
                return found
            best = found if best is None or found.misses < best.misses else best
    return best
