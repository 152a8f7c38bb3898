"""What chat models contribute: a whole rewrite from a strong one, sentences from a small one."""

import re
from collections.abc import Sequence
from typing import TypeVar

from c3e.controls.count import count, measure, word_budget
from c3e.controls.mentions import mentions, passages_with
from c3e.editing.fitting.goal import Goal
from c3e.editing.fitting.pool import Place, Pool
from c3e.editing.fitting.reference import is_self_contained
from c3e.editing.splice import quote
from c3e.errors import ReplyError
from c3e.facts.claims import find_claims
from c3e.models.request import Request
from c3e.prompts.conform import condense_request, rewrite_request
from c3e.result import ControlResult, Role
from c3e.run import Run
from c3e.text.words import terms

T = TypeVar("T")

_SOURCE_WORDS = (3000, 1000, 300)
_USUAL_SENTENCE = 25


def rewrite_whole(run: Run, summary: str, unmet: Sequence[ControlResult], role: Role) -> str | None:
    """Unverified text, or None if the model had nothing new to give."""
    findings = {result.instruction: result.detail for result in unmet if result.met is False}
    demands = []
    for control in run.controls:
        counted = count(control, summary)
        note = counted.detail if counted else findings.get(control.instruction)
        demands.append(control.instruction + (f" (Now: {note})" if note else ""))
    floors = [c.minimum or 0 for c in run.controls if c.unit == "words"]
    size = max(min(word_budget(run.controls) or 0, 1500), measure("words", summary), *floors)
    topic = " ".join([summary, *(control.instruction for control in run.controls)])
    requests = (
        rewrite_request(run.source.read(run.source.select(topic, words)), summary, demands, size)
        for words in _SOURCE_WORDS
    )
    request = next(filter(run.chat(role).fits, requests), None)
    reply = _ask(run, role, request) if request else None
    if reply is None:
        return None
    run.step(role, "plan", reply.plan)
    return reply.summary


def condense(run: Run, pool: Pool, role: Role) -> bool:
    """Add short wordings of the leading sentences to the pool; False if there are none."""
    goal = Goal(run.controls, pool.draft)
    banned = [phrase for control in run.controls for phrase in control.exclude]
    holders = {
        phrase: min(found, key=lambda number: run.source.passages[number].size)
        for phrase, loose in goal.keywords
        if (found := passages_with(run.source, phrase, loose))
    }
    numbers = sorted(set(holders.values()))
    jobs: list[tuple[Place, str]] = [(("source", n), _in_context(run, n)) for n in numbers[:2]]
    if len(numbers) > goal.sentences[1]:
        jobs = [(("source", numbers[0]), run.source.read(numbers[:3]))]
    own = [(n, claim) for n, claim in enumerate(pool.claims) if claim.text not in pool.doubted]
    jobs += [(("draft", n), claim.reading) for n, claim in own[: goal.sentences[0]]]
    jobs += [(("source", n), quote(run.source, n)) for n in pool.ranking[:1]]
    limit = min(goal.longest_sentence() or _USUAL_SENTENCE, _USUAL_SENTENCE)
    for place, text in jobs[:3] if limit >= 3 else []:
        wanted = [phrase for phrase in holders if mentions(text, phrase, loose=True)]
        # Small models overshoot a limit, so they are asked for less, and then asked again.
        for _ in range(2):
            if not text or (place in pool.rewrites and goal.admits(text)):
                break
            text = _one_sentence(run, role, condense_request(text, limit * 4 // 5, wanted, banned))
            if text and is_self_contained(text):
                pool.rewrites.setdefault(place, []).append(text)
    return bool(pool.rewrites)


def _in_context(run: Run, number: int) -> str:
    text = quote(run.source, number)
    leans = number and not is_self_contained(text)
    return run.source.read([number - 1, number]) if leans else text


def _one_sentence(run: Run, role: Role, request: Request[str]) -> str:
    """The reply's first sentence, if it is whole and names nobody new."""
    claims = find_claims(_ask(run, role, request) or "") if run.chat(role).fits(request) else []
    if not claims or not re.search(r"[.!。][\"'\u201d]?$", claims[0].text):
        return ""
    # Checkers overlook a misspelt name, and the opening word may be one.
    names = terms(" ".join(re.findall(r"\b[A-Z]\w+", claims[0].text)))
    return claims[0].text if all(name in run.source for name in names) else ""


def _ask(run: Run, role: Role, request: Request[T]) -> T | None:
    if not run.first_time(request):
        return None
    run.progress(role, "rewording to meet the instructions")
    try:
        return run.chat(role).ask(request)
    except ReplyError as error:
        run.warnings.append(str(error))
        return None
