"""Decide whether the loop is over, and turn its history into the result."""

from collections.abc import Mapping
from typing import Any

from typing_extensions import TypedDict

from c3e.critique import Critique
from c3e.editing.changes import list_changes
from c3e.result import Result, Role, Round, Step, StopReason, Usage
from c3e.run import Run
from c3e.settings import Options, Settings
from c3e.tracing import trace_scores

_ROLES: tuple[Role, ...] = ("controller", "critic", "editor")


class Reads(TypedDict):
    job: dict[str, Any]
    checklist: list[dict[str, Any]]
    history: list[dict[str, Any]]
    log: list[dict[str, Any]]
    stalled: bool
    failure: dict[str, str] | None


def stop_reason(state: Mapping[str, Any]) -> StopReason | None:
    """Why the loop ends here; None if the Editor should have another pass."""
    if state["failure"]:
        reason: StopReason = state["failure"]["stop_reason"]
        return reason
    options = Options.model_validate(state["job"]["options"])
    *earlier, last = state["history"]
    status = Critique.model_validate(last).status(options)
    if options.check_only:
        return "check_only"
    if status == "passed":
        return "thresholds_met"
    if len(earlier) >= options.max_rounds:
        return "max_rounds"
    repeats = any(critique["summary"] == last["summary"] for critique in earlier)
    # With nothing found wrong, an unverified summary gives the Editor nothing to do.
    return "no_progress" if state["stalled"] or repeats or status == "unverified" else None


def finish(settings: Settings, state: Reads) -> dict[str, Any]:
    run = Run(settings, state)
    history = [Critique.model_validate(critique) for critique in state["history"]]
    is_paper = run.options.preset == "paper"
    chosen = history[-1] if is_paper and not state["failure"] else _best(history)
    result = Result(
        summary=chosen.summary,
        status=chosen.status(run.options),
        factuality=chosen.factuality,
        adherence=chosen.adherence,
        claims=chosen.claims,
        controls=chosen.controls,
        rounds=_rounds(history, state["log"]),
        changes=list_changes(run.job.draft, chosen.summary, history, run.instructions),
        usage=_usage(state["log"]),
        stop_reason=stop_reason(state) or "max_rounds",
        warnings=_warnings(run, chosen, state["log"]),
        error=state["failure"]["error"] if state["failure"] else None,
        models={
            **{role: run.model_name(role) for role in _ROLES},
            "checker": "llm" if is_paper else run.verifier.checker.name,
        },
    )
    trace_scores({"factuality": result.factuality, "adherence": result.adherence})
    return result.model_dump()


def _best(history: list[Critique]) -> Critique:
    """Fewest rejected claims, then fewest unmet controls, then the earliest."""
    original = {claim.text for claim in history[0].claims if claim.verdict == "unverified"}

    def faults(critique: Critique) -> tuple[int, int]:
        # An edit that could not be checked is no improvement on the fault that it replaced.
        unchecked = {claim.text for claim in critique.claims if claim.verdict == "unverified"}
        new = unchecked - original if history[0].factuality else ()
        return len(critique.rejected) + len(new), len(critique.unmet)

    return min(history, key=faults)


def _usage(log: list[dict[str, Any]]) -> Usage:
    """Time in which several lanes worked at once counts once."""
    total = sum((Usage(**entry["usage"]) for entry in log), Usage())
    total.seconds = reached = 0.0
    for start, end in sorted((e["ended"] - e["usage"]["seconds"], e["ended"]) for e in log):
        total.seconds += max(0, end - max(start, reached))
        reached = max(reached, end)
    return total


def _rounds(history: list[Critique], log: list[dict[str, Any]]) -> list[Round]:
    """Steps after the last critique (an edit that changed nothing) join the last round."""
    steps: list[list[Step]] = [[] for _ in history]
    number = 0
    for entry in log:
        steps[min(number, len(history) - 1)] += map(Step.model_validate, entry["steps"])
        number += entry["closes_round"]
    return [
        Round(**critique.model_dump(include=set(Round.model_fields)), steps=taken)
        for critique, taken in zip(history, steps, strict=True)
    ]


def _warnings(run: Run, chosen: Critique, log: list[dict[str, Any]]) -> list[str]:
    warnings = [warning for entry in log for warning in entry["warnings"]]
    warnings += [claim.reason for claim in chosen.claims if claim.verdict == "unverified"]
    critic = run.chat("critic")
    if (run.options.preset == "paper" or run.settings.checker == "llm") and critic.small:
        warnings.append(f"{critic.backend.name} is small: its verdicts on facts are near chance.")
    return list(dict.fromkeys(warnings))
