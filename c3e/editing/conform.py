"""Make a summary meet the instructions. Models word sentences; code does the arithmetic."""

import re

from c3e.controls.control import Control
from c3e.controls.count import count
from c3e.controls.mentions import passages_with
from c3e.editing.fitting.fit import Fit, fit
from c3e.editing.fitting.goal import Goal, misses
from c3e.editing.fitting.layout import as_asked
from c3e.editing.fitting.pool import Pool
from c3e.editing.fitting.rewrite import condense, rewrite_whole
from c3e.facts.claims import find_claims
from c3e.result import ControlResult, Role
from c3e.run import Run


def conform(run: Run, summary: str, unmet: list[ControlResult], role: Role) -> str:
    """A summary that meets as many of the run's controls as can be met, or the same text."""
    named = {result.instruction for result in unmet}
    soft = [c for c in run.controls if c.instruction in named and _needs_wording(c, summary)]
    small = run.chat(role).small
    controls = [c for control in run.controls if (c := _attainable(run, control, small))]
    before = misses(controls, summary)
    if not summary.strip() or not (before or soft):
        return summary
    if not soft and (laid_out := _by_layout_alone(summary, controls)):
        run.step(role, "layout", "Set the same sentences out as asked.")
        return laid_out
    run.progress(role, "fitting the summary to the instructions")
    if small:
        found = _sentence_by_sentence(run, summary, controls, soft, role)
    else:
        found = _all_at_once(run, summary, controls, unmet, role)
    if found is None or found.misses > before or (found.misses == before and not soft):
        run.step(role, "fit", "Found no verified wording that meets more of the instructions.")
        return summary
    origins = [(option.place[0], option.edited) for option in found.choice]
    run.step(
        role,
        "fit",
        f"Kept {origins.count(('draft', False))} sentences, reworded "
        f"{sum(edited for _, edited in origins)} and copied {origins.count(('source', False))} "
        f"from the source; {found.misses} counted demands are still unmet.",
    )
    return summary if found.text == summary.strip() else found.text


def _needs_wording(control: Control, summary: str) -> bool:
    result = count(control, summary)
    return result is None or (not result.met and control.kind in ("perspective", "language"))


def _by_layout_alone(summary: str, controls: list[Control]) -> str | None:
    layouts = [c for c in controls if c.kind == "format" or c.unit in ("bullets", "paragraphs")]
    goal = Goal(controls, summary)
    sentences = [claim.text for claim in find_claims(summary)]
    if not misses(layouts, summary) or len(sentences) > goal.sentences[1]:
        return None
    text = as_asked(sentences, goal)
    return None if misses(controls, text) else text


def _attainable(run: Run, control: Control, small: bool) -> Control | None:
    """What can be met of a control without inventing or padding."""
    if control.unit == "words" and (control.minimum or 0) > 2 * run.source.size:
        return None
    if not control.include:
        return control
    include = [
        phrase
        for phrase in control.include
        # A strong model can say "growth" where the source says "increase".
        if (not small and not control.loose and phrase.islower() and not re.search(r"\d", phrase))
        or passages_with(run.source, phrase, control.loose)
    ]
    return control.model_copy(update={"include": include}) if include or control.exclude else None


def _pool(run: Run, summary: str, barred: frozenset[str] = frozenset()) -> Pool:
    doubted = frozenset(finding.text for finding in run.verifier.check(summary) if finding.rejected)
    return Pool(run.source, summary, run.focus, doubted, barred)


def _sentence_by_sentence(
    run: Run, summary: str, controls: list[Control], soft: list[Control], role: Role
) -> Fit | None:
    """A small model is not asked for a tone or a style: it invents, and the checker misses it."""
    pool = _pool(run, summary)
    refocus = any(control.kind == "focus" for control in soft)
    found = fit(pool, controls, run.verifier, refocus)
    leading = {("source", number) for number in pool.ranking[:3]}
    if found and any(o.place[0] == "draft" or o.place in leading for o in found.choice):
        # Rewording one sentence cannot lengthen a summary, or translate it.
        reachable = [c for c in controls if c.maximum or c.kind == "keywords"]
        if not misses(reachable, found.text):
            return found
    if not condense(run, pool, role):
        return found
    again = fit(pool, controls, run.verifier, refocus)
    return again if again and (not found or again.misses <= found.misses) else found


def _all_at_once(
    run: Run, summary: str, controls: list[Control], unmet: list[ControlResult], role: Role
) -> Fit | None:
    found = None
    if rewritten := rewrite_whole(run, summary, unmet, role):
        claims = find_claims(rewritten)
        old = {claim.text for claim in find_claims(summary)}
        barred = frozenset(
            claim.text
            for claim, sound in zip(claims, run.verifier.sound(claims), strict=True)
            if not sound and claim.text not in old
        )
        if len(barred) * 2 < len(claims):
            found = fit(_pool(run, rewritten, barred), controls, run.verifier)
    if found and not found.misses:
        return found
    fallback = fit(_pool(run, summary), controls, run.verifier)
    return found if found and (not fallback or found.misses <= fallback.misses) else fallback
