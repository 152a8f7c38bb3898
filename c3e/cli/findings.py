"""A result, told in the terminal."""

from c3e.cli.terminal import Terminal
from c3e.result import Claim, Result, Usage

_STYLES = {"supported": "green", "passed": "green", "unverified": "yellow"}
_MET = {True: ("met", "green"), False: ("not met", "red"), None: ("not checked", "yellow")}
_STOPS = {
    "max_rounds": "stopped at the round limit",
    "no_progress": "stopped as further edits did not help",
    "model_error": "the best round checked before the model failed",
    "access_denied": "the best round checked before access was denied",
}


def show_findings(terminal: Terminal, result: Result) -> None:
    _heading(terminal, "Sentences", result.claims)
    for claim in result.claims:
        _show_claim(terminal, claim)
    _heading(terminal, "Instructions", result.controls)
    for control in result.controls:
        word, style = _MET[control.met]
        terminal.say(control.instruction, style, label=f"[{word}]", indent=2)
        terminal.say(control.detail, indent=6)
    _heading(terminal, "Changes from the draft", result.changes)
    for change in result.changes:
        for sign, text, style in (("-", change.before, "red"), ("+", change.after, "green")):
            if text:
                terminal.say(text, style, label=sign, indent=2)
        terminal.say(change.reason, indent=6)
    _heading(terminal, "Warnings", result.warnings)
    for warning in result.warnings:
        terminal.say(warning, "yellow", indent=2)
    terminal.say()
    terminal.say(_scores(result), f"bold {_STYLES.get(result.status, 'red')}", label=result.status)
    terminal.say(f"Cost: {describe_usage(result.usage)}, {result.usage.seconds:.1f} s", "dim")
    terminal.say()


def describe_usage(usage: Usage) -> str:
    return (
        f"{usage.calls:,} chat model {'call' if usage.calls == 1 else 'calls'}, "
        f"{usage.input_tokens:,} tokens in, {usage.output_tokens:,} out"
    )


def _heading(terminal: Terminal, title: str, items: object) -> None:
    if items:
        terminal.say()
        terminal.say(title, "bold")


def _show_claim(terminal: Terminal, claim: Claim) -> None:
    terminal.say(
        claim.text, _STYLES.get(claim.verdict, "red"), label=f"[{claim.verdict}]", indent=2
    )
    kind = f" ({claim.error_type.replace('_', ' ')} error)" if claim.error_type else ""
    terminal.say(claim.reason + kind, indent=6)
    for evidence in claim.evidence:
        place = f"source, page {evidence.page}" if evidence.page else "source"
        terminal.say(f'{place}: "{evidence.text}"', "dim", indent=6)


def _scores(result: Result) -> str:
    scores = {"factuality": result.factuality, "adherence": result.adherence}
    parts = [f"{name} {score}/5" for name, score in scores.items() if score]
    if stop := _STOPS.get(result.stop_reason):
        parts.append(stop)
    return f"({', '.join(parts)})" if parts else ""
