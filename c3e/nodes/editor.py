"""The Editor: mend what the Critic found."""

from typing import Any

from typing_extensions import TypedDict

from c3e.critique import Critique
from c3e.editing.conform import conform
from c3e.editing.repair import repair
from c3e.errors import C3EError
from c3e.prompts import paper
from c3e.run import Run
from c3e.settings import Settings


class Reads(TypedDict):
    job: dict[str, Any]
    checklist: list[dict[str, Any]]
    critique: dict[str, Any]
    verdicts: dict[str, Any]
    tried: list[str]


def editor(settings: Settings, state: Reads) -> dict[str, Any]:
    run = Run(settings, state)
    critique = Critique.model_validate(state["critique"])
    edit = _rewrite if run.options.preset == "paper" else _grounded
    try:
        summary = edit(run, critique)
    except C3EError as error:
        return run.failed(error)
    return run.update(current=summary, stalled=summary == critique.summary, **run.learnt())


def _grounded(run: Run, critique: Critique) -> str:
    """Facts first. A repair changes the counts, so instructions wait for the next round."""
    summary = repair(run, critique.summary) if critique.rejected else critique.summary
    if summary == critique.summary and critique.unmet:
        return conform(run, summary, critique.unmet, "editor")
    return summary


def _rewrite(run: Run, critique: Critique) -> str:
    """EditorCoT, or IntegratedCoT when there are instructions to keep as well."""
    run.progress("editor", "rewriting the summary")
    request = paper.editor(
        run.settings, run.job.source, critique.summary, critique.feedback, run.instructions
    )
    reply = run.chat("editor").ask(request)
    run.reasoned("editor", reply)
    return reply.summary
