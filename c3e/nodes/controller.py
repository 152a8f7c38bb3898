"""The Controller: write a first summary, or fit the draft to the instructions."""

from typing import Any

from typing_extensions import TypedDict

from c3e.controls.count import count
from c3e.controls.interpret import interpret
from c3e.editing import drafting
from c3e.editing.conform import conform
from c3e.prompts import paper
from c3e.result import ControlResult
from c3e.run import Run
from c3e.settings import Settings


class Reads(TypedDict):
    job: dict[str, Any]
    checklist: list[dict[str, Any]]


class ReadsLane(Reads):
    lane: list[list[int]]


class ReadsNotes(Reads):
    notes: list[dict[str, Any]]


def controller(settings: Settings, state: Reads) -> dict[str, Any]:
    run = Run(settings, state)
    if not settings.use_controller:
        return run.update(current=run.job.draft)
    if run.options.preset == "paper":
        return run.update(current=_controller_cot(run))

    if any(control.kind == "other" for control in run.controls):
        reader = run.chat("critic" if run.options.check_only else "controller")
        run.controls = interpret(run.controls, reader)
    checklist = [control.model_dump() for control in run.controls]
    if run.controls:
        plan = "\n".join(f"{control.kind}: {control.instruction}" for control in run.controls)
        run.step("controller", "read_instructions", plan)
    summary = run.job.draft
    if summary is None:
        if lanes := drafting.plan_lanes(run):
            return run.update(checklist=checklist, parts=lanes)
        summary = drafting.write(run)
    if not run.options.check_only:
        summary = _fit_to_instructions(run, summary)
    return run.update(checklist=checklist, current=summary, **run.learnt())


def draft_parts(settings: Settings, state: ReadsLane) -> dict[str, Any]:
    run = Run(settings, state)
    notes = [drafting.write_part(run, part) for part in state["lane"]]
    return run.update(notes=[{"texts": notes, "verdicts": run.memory}])


def join_parts(settings: Settings, state: ReadsNotes) -> dict[str, Any]:
    run = Run(settings, state)
    for lane in state["notes"]:
        run.memory |= lane["verdicts"]
    summary = drafting.join(run, [note for lane in state["notes"] for note in lane["texts"]])
    return run.update(current=_fit_to_instructions(run, summary), **run.learnt())


def _fit_to_instructions(run: Run, summary: str) -> str:
    """What a model must judge waits for the Critic, unless the Critic is too small to tell."""
    unmet = []
    for control in run.controls:
        counted = count(control, summary)
        if counted and counted.met is False:
            unmet.append(counted)
        elif counted is None and run.chat("critic").small:
            fields = control.model_dump(include={"instruction", "kind"})
            unmet.append(ControlResult(**fields, met=None, detail="Not checked."))
    return conform(run, summary, unmet, "controller") if unmet else summary


def _controller_cot(run: Run) -> str:
    draft = run.job.draft
    if draft and (run.options.check_only or not run.controls):
        return draft
    run.progress("controller", "applying the instructions" if draft else "writing a draft")
    request = paper.controller(run.settings, run.job.source, draft, run.instructions)
    reply = run.chat("controller").ask(request)
    run.reasoned("controller", reply)
    return reply.summary
