"""Mend rejected sentences, and leave every other byte of the summary alone."""

from collections import defaultdict
from collections.abc import Sequence

from c3e.editing.remedies import BY_CODE, REMEDIES, Case, Remedy, settled, source_value
from c3e.editing.revision import Revision
from c3e.editing.screening import objection
from c3e.editing.splice import quote, stands_alone
from c3e.facts.claims import Statement, find_claims, refers_back, restate, speaks
from c3e.run import Run
from c3e.text.words import one_line, terms


def repair(run: Run, summary: str) -> str:
    claims = find_claims(summary)
    tried = set(run.tried)
    cases = [
        Case(run, claim, judgement, one_line(claim.text))
        for claim, judgement in zip(claims, run.verifier.judge(claims), strict=True)
        if judgement.rejected and claim.key not in tried
    ]
    run.progress("editor", f"repairing {len(cases)} of {len(claims)} sentences")
    run.tried += [case.claim.key for case in cases]
    mended = _mend(run, [case for case in cases if not _is_disputed(case)])
    revision = Revision(claims)
    for case in reversed(cases):
        sentence = mended.get(case.claim)
        if sentence and not revision.repeats(case.claim, sentence):
            revision.put(case.claim, sentence)
        elif run.verifier.confirms(case.claim):
            _last_resort(case, revision)
        else:
            run.step("editor", "keep_flagged", f"No second check confirms: {case.claim.text}")
    return revision.applied_to(summary)


def _is_disputed(case: Case) -> bool:
    """Code alone objects, and it errs: a date may have been moved, or a total worked out."""
    verifier = case.run.verifier
    certain = [fault for fault in case.faults if fault.certain]
    would_harm = any(fault.remedy or verifier.checker.name == "llm" for fault in certain)
    return would_harm and not verifier.confirms(case.claim)


def _mend(run: Run, cases: list[Case]) -> dict[Statement, str]:
    """A sentence may hold two errors, so the most hopeful near miss gets a second pass."""
    mended: dict[Statement, str] = {}
    seen: set[tuple[Statement, str]] = set()
    misses = _escalate(run, cases, REMEDIES, mended, seen)
    again = [_most_hopeful(case, misses[case.claim]) for case in cases if case.claim not in mended]
    _escalate(run, list(filter(None, again)), BY_CODE, mended, seen)
    return mended


def _escalate(
    run: Run,
    cases: list[Case],
    remedies: Sequence[Remedy],
    mended: dict[Statement, str],
    seen: set[tuple[Statement, str]],
) -> dict[Statement, list[str]]:
    """Fills `mended`, and returns the well-formed edits that were not supported.

    All sentences escalate in step, so that one call checks a candidate for each.
    """
    misses = defaultdict(list)
    for remedy in remedies:
        proposals = [(case, remedy(case)) for case in cases]
        while turn := [
            (case, text)
            for case, texts in proposals
            if case.claim not in mended and (text := next(texts, None))
        ]:
            fresh = [(case, text) for case, text in turn if (case.claim, text) not in seen]
            seen.update((case.claim, text) for case, text in fresh)
            screened = [(case, text, objection(case, text)) for case, text in fresh]
            run.verifier.judge([restate(c.claim, text) for c, text, flaw in screened if not flaw])
            for case, text, flaw in screened:
                outcome = f"Rejected: {flaw or 'not supported'}."
                if not flaw and _holds(case, text):
                    mended[case.claim], outcome = text, "Kept."
                elif not flaw:
                    misses[case.claim].append(text)
                run.step("editor", remedy.__name__, f"{text}\n{outcome}")
        if remedy is source_value:
            cases = [settled(case) for case in cases]
    return misses


def _most_hopeful(case: Case, texts: list[str]) -> Case | None:
    """The case as it stands after the edit that most raised its support, if any did."""
    judged = case.run.verifier.judge([restate(case.claim, text) for text in texts])
    best = max(zip(judged, texts, strict=True), key=lambda j: j[0].support or 0, default=None)
    if best and (best[0].support or 0) > 1.3 * (case.judgement.support or 0):
        return Case(case.run, case.claim, *best)
    return None


def _holds(case: Case, text: str) -> bool:
    """Code chose a dropped span, not a search against the checker, so no second model is asked."""
    verifier, edited = case.run.verifier, [restate(case.claim, text)]
    if case.only_drops_faults(text):
        return verifier.judge(edited)[0].verdict == "supported"
    return all(verifier.sound(edited))


def _last_resort(case: Case, revision: Revision) -> None:
    """The source's own sentence, or removal. Neither may strand the pronoun that follows."""
    run, claim = case.run, case.claim
    leaning = revision.leaning_on(claim)
    if leaning and refers_back(leaning[1]):
        run.step("editor", "keep_flagged", f"The next sentence leans on: {claim.text}")
        return
    sentence = _source_sentence(case, revision)
    if not sentence and len(revision) == 1:
        run.step("editor", "keep_flagged", f"The summary would be empty without: {claim.text}")
        return
    if leaning:
        revision.put(*leaning)
    revision.put(claim, sentence)
    run.step("editor", "source_sentence" if sentence else "remove", sentence or claim.text)


def _source_sentence(case: Case, revision: Revision) -> str | None:
    source, wanted = case.run.source, set(terms(case.claim.reading))
    for number in case.judgement.passages[:2]:
        sentence, held = quote(source, number), source.terms[number]
        on_topic = 5 * len(wanted & held) >= 2 * len(wanted)
        adds_something = 3 * len(revision.unsaid(case.claim, held)) > len(held)
        other_voice = source.passages[number].speaker or speaks(sentence) > speaks(case.claim.text)
        usable = stands_alone(source, number) and not other_voice
        if on_topic and adds_something and usable and case.run.verifier.accepts([sentence])[0]:
            return sentence
    return None
