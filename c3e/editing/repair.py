"""Mend rejected sentences, and leave every other byte of the summary alone."""

from c3e.editing import splice
from c3e.editing.remedies import REMEDIES, Case, settled, source_value
from c3e.editing.screening import objection
from c3e.facts.claims import Statement, find_claims, refers_back, restate
from c3e.facts.source import signature
from c3e.run import Run
from c3e.text.words import one_line, terms


def repair(run: Run, summary: str) -> str:
    claims = find_claims(summary)
    cases = [
        Case(run, claim, judgement, one_line(claim.text))
        for claim, judgement in zip(claims, run.verifier.judge(claims), strict=True)
        if judgement.verdict in ("contradicted", "unsupported") and claim.key not in run.tried
    ]
    run.progress("editor", f"repairing {len(cases)} of {len(claims)} sentences")
    run.tried += [case.claim.key for case in cases]
    mended = _mend(run, cases)
    for case in reversed(cases):  # from the end, so that the offsets of the rest hold
        sentence = mended.get(case.claim)
        if sentence and not _repeats(sentence, splice.remove(summary, case.claim)):
            summary = splice.replace(summary, case.claim, sentence)
        elif run.verifier.confirms(case.claim):
            summary = _last_resort(case, summary)
        else:
            run.step("editor", "keep_flagged", f"No second check confirms: {case.claim.text}")
    return summary


def _mend(run: Run, cases: list[Case]) -> dict[Statement, str]:
    """All sentences escalate in step, so that one call checks a candidate for each."""
    mended: dict[Statement, str] = {}
    seen: set[tuple[Statement, str]] = set()
    for remedy in REMEDIES:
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
                if not flaw and _holds(case, text):
                    mended[case.claim] = text
                    outcome = "Kept."
                else:
                    outcome = f"Rejected: {flaw or 'not supported'}."
                run.step("editor", remedy.__name__, f"{text}\n{outcome}")
        if remedy is source_value:
            cases = [settled(case) for case in cases]
    return mended


def _holds(case: Case, text: str) -> bool:
    """Code chose a dropped span, not a search against the checker, so no second model is asked."""
    verifier, edited = case.run.verifier, [restate(case.claim, text)]
    if case.only_drops_faults(text):
        return verifier.judge(edited)[0].verdict == "supported"
    return all(verifier.sound(edited))


def _last_resort(case: Case, summary: str) -> str:
    """The source's own sentence, or removal. Neither may strand the pronoun that follows."""
    run, claim = case.run, case.claim
    claims = find_claims(summary)
    following = next((other for other in claims if other.start > claim.start), None)
    if following and following.previous:
        if refers_back(following.reading):
            run.step("editor", "keep_flagged", f"The next sentence leans on: {claim.text}")
            return summary
        summary = splice.replace(summary, following, following.reading)
    wanted = set(terms(claim.reading))
    others = {term for other in claims if other != claim for term in terms(other.text)}
    for number in case.judgement.passages[:2]:
        sentence, held = splice.quote(run.source, number), run.source.terms[number]
        on_topic = 5 * len(wanted & held) >= 2 * len(wanted)
        adds_something = 3 * len(held - others) > len(held)
        usable = on_topic and adds_something and splice.stands_alone(run.source, number)
        if (
            usable
            and not run.source.passages[number].speaker
            and run.verifier.accepts([sentence])[0]
        ):
            run.step("editor", "source_sentence", sentence)
            return splice.replace(summary, claim, sentence)
    if len(claims) == 1:
        run.step("editor", "keep_flagged", f"The summary would be empty without: {claim.text}")
        return summary
    run.step("editor", "remove", claim.text)
    return splice.remove(summary, claim)


def _repeats(sentence: str, summary: str) -> bool:
    return any(signature(claim.text) == signature(sentence) for claim in find_claims(summary))
