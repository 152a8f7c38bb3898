"""Reconstructions of the paper's two baselines, on any chat model. Neither takes instructions."""

import time
from collections.abc import Callable
from typing import Any

from c3e.errors import ModelError
from c3e.models.chat import Chat
from c3e.models.registry import open_backend
from c3e.models.request import Reply, estimate_tokens
from c3e.prompts.compose import Prose, Thought, ask_for_json
from c3e.prompts.paper import SOURCE, SUMMARY, Score
from c3e.result import Change, Result, Usage
from c3e.settings import Settings
from evals.measures.repair import invented

DELETE = """These names and figures are not in the source: {entities}. Delete them from the \
summary, with as few other words as good grammar allows.
Reply in JSON: {{"summary": the shortened summary}}"""

RATE = """Rate how consistent the summary is with the source, from 1 (mostly false) to 5 (every \
claim is supported).
Reply in JSON: {{"reason": one sentence, "score": 1 to 5}}"""

EDIT_SPAN = """Part of the summary is not consistent with the source. Find it and correct it, \
changing as little as you can.
Reply in JSON: {{"span": the summary's wrong words, "summary": the whole corrected summary}}"""


class Shortened(Reply):
    summary: Prose


class Rating(Reply):
    reason: Thought
    score: Score


class SpanEdit(Reply):
    span: Thought
    summary: Prose


# One step: the next version of a summary, or the same one when there is nothing to change.
Step = Callable[[Chat, str, str], str]


def delete_entities(chat: Chat, source: str, summary: str) -> str:
    """After CompEdit (Fabbri et al., 2022), with a prompt in place of its fine-tuned BART."""
    if not (missing := invented(source, "", summary)):
        return summary
    fields = {"summary": summary, "entities": ", ".join(sorted(missing))}
    tokens = 50 + 2 * estimate_tokens(summary)
    return chat.ask(ask_for_json("delete", SUMMARY + DELETE, Shortened, tokens, **fields)).summary


def edit_span(chat: Chat, source: str, summary: str) -> str:
    """After EditorSpan (Lee, Li and Ouyang, 2025): rate, then name the faulty span and mend it."""
    start, texts = SOURCE + SUMMARY, {"source": source, "summary": summary}
    if chat.ask(ask_for_json("rate", start + RATE, Rating, 200, **texts)).score == 5:
        return summary
    tokens = 100 + 3 * estimate_tokens(summary)
    return chat.ask(ask_for_json("edit_span", start + EDIT_SPAN, SpanEdit, tokens, **texts)).summary


def post_edit(step: Step, settings: Settings, request: dict[str, Any]) -> Result:
    """Repeat the step, up to `max_rounds` times, until it brings nothing new."""
    started = time.perf_counter()
    chat = Chat(open_backend(settings.model, settings.context_window, settings.timeout), Usage())
    versions = [request["draft"]]

    def result() -> Result:
        chat.usage.seconds = time.perf_counter() - started
        change = Change(before=versions[0], after=versions[-1], reason="Edited by a baseline.")
        return Result(
            summary=versions[-1],
            status="unverified",
            factuality=None,
            adherence=None,
            claims=[],
            controls=[],
            rounds=[],
            changes=[change] if len(versions) > 1 else [],
            usage=chat.usage,
            stop_reason="max_rounds" if len(versions) > settings.max_rounds else "no_progress",
            warnings=[],
            error=None,
            models={"editor": chat.backend.name},
        )

    try:
        for _ in range(settings.max_rounds):
            if (edited := step(chat, request["source"], versions[-1])) in versions:
                break
            versions.append(edited)
    except ModelError as error:
        error.result = result()
        raise
    return result()
