"""The Critic: judge the current summary's facts and its instructions."""

from typing import Any

from typing_extensions import TypedDict

from c3e.controls.count import count, result_of
from c3e.controls.judge import adherence, judge_controls
from c3e.critique import Critique, factuality, feedback
from c3e.errors import C3EError, ReplyError
from c3e.facts.spans import place_errors
from c3e.prompts import paper
from c3e.run import Run
from c3e.settings import Settings


class Reads(TypedDict):
    job: dict[str, Any]
    checklist: list[dict[str, Any]]
    current: str
    critique: dict[str, Any] | None
    verdicts: dict[str, Any]
    stalled: bool
    failure: dict[str, str] | None


def critic(settings: Settings, state: Reads) -> dict[str, Any]:
    if state["stalled"] or state["failure"]:
        return {}
    run = Run(settings, state)
    run.progress("critic", "checking the summary")
    judge = _critic_cot if run.options.preset == "paper" else _grounded
    try:
        critique = judge(run, state["current"])
    except C3EError as error:
        if state["critique"] is None:
            raise
        return run.failed(error)
    run.progress("critic", _tally(critique))
    record = {**critique.model_dump(), "round": run.round}
    return run.update(critique=record, history=[record], verdicts=run.memory)


def _grounded(run: Run, summary: str) -> Critique:
    claims = run.verifier.check(summary)
    for claim in claims:
        run.step("critic", "check_claim", f"{claim.text}\n{claim.verdict}: {claim.reason}")
    controls = judge_controls(run.controls, summary, run.source, run.chat("critic"))
    for control in controls:
        outcome = {True: "met", False: "not met", None: "not verifiable"}[control.met]
        run.step("critic", "check_control", f"{control.instruction}\n{outcome}: {control.detail}")
    return Critique(
        summary=summary,
        claims=claims,
        controls=controls,
        factuality=factuality(claims),
        adherence=adherence(controls),
        feedback=feedback(claims, controls),
    )


def _critic_cot(run: Run, summary: str) -> Critique:
    """The model's own scores, capped by what code counts."""
    request = paper.critic(run.settings, run.job.source, summary, run.instructions)
    reply, unchecked = None, "The Critic gave no verdict on this."
    try:
        reply = run.chat("critic").ask(request)
        run.reasoned("critic", reply)
    except ReplyError as error:
        unchecked = str(error)
    claims = place_errors(run.source, summary, reply, unchecked)
    judged = reply if isinstance(reply, paper.FullCritique) else None
    checks = {check.instruction: check for check in judged.checks} if judged else {}
    controls = []
    for number, control in enumerate(run.controls, 1):
        check = checks.get(number)
        opinion = (check.met, check.reason) if check else (None, unchecked)
        controls.append(count(control, summary) or result_of(control, *opinion))
    facts = factuality(claims)
    if reply and reply.factuality < 5:
        facts = reply.factuality
    elif reply and facts:
        facts = max(facts, 4)  # the model's 5 stands only if no claim was rejected
    follows = [judged.adherence if judged else None, adherence(controls)]
    return Critique(
        summary=summary,
        claims=claims,
        controls=controls,
        factuality=facts,
        adherence=min(filter(None, follows), default=None),
        feedback=f"{feedback(claims, controls)}\n{reply.suggestions if reply else ''}".strip(),
    )


def _tally(critique: Critique) -> str:
    supported = sum(claim.verdict == "supported" for claim in critique.claims)
    tally = f"{supported} of {len(critique.claims)} sentences supported"
    if controls := critique.controls:
        tally += f", {sum(bool(c.met) for c in controls)} of {len(controls)} instructions met"
    return tally
