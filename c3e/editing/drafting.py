"""Write a first summary: at once if the source fits a prompt, otherwise in parts."""

import math
from collections.abc import Iterator, Sequence

from c3e.controls.count import word_budget
from c3e.editing.salience import central
from c3e.editing.splice import quote, stands_alone
from c3e.errors import ModelError, ReplyError
from c3e.facts.claims import find_claims
from c3e.models.request import estimate_tokens
from c3e.prompts import drafting as prompts
from c3e.run import Run
from c3e.text.words import terms

LANES = 4
_USUAL_WORDS = 100
_LONG_SOURCE_WORDS = 250
_PART_WORDS = 150
# A source this short is its own summary.
_TINY_WORDS = 25
# What a slow model reads: of an article, and of each part of a longer source.
_SLOW_ARTICLE_WORDS = 700
_SLOW_LONGEST_ARTICLE = 2500
_SLOW_PART_WORDS = 450
_SLOW_MOST_PARTS = 8
_SMALL_MOST_TOKENS = 3000


def plan_lanes(run: Run) -> list[list[list[int]]]:
    """Lanes of [first, past-the-last] passages; none if the source is drafted at once."""
    source = run.source
    sizes = [estimate_tokens(source.read([n])) + 1 for n in range(len(source.passages))]
    room = _room(run)
    if run.chat("controller").backend.slow:
        if source.size <= _SLOW_LONGEST_ARTICLE:
            return []
        room = sum(sizes) // min(_SLOW_MOST_PARTS, math.ceil(source.size / 1500)) + max(sizes)
    if sum(sizes) <= room:
        return []
    parts = list(_pack(sizes, room))
    each = math.ceil(len(parts) / LANES)
    run.progress("controller", f"drafting {source.size:,} words in {len(parts)} parts")
    return [parts[start : start + each] for start in range(0, len(parts), each)]


def write(run: Run) -> str:
    source = run.source
    everything = range(len(source.passages))
    if source.size <= _TINY_WORDS:
        run.step("controller", "draft", "The source is short enough to stand as its own summary.")
        return source.read(everything) if source.ignored else source.text.strip()
    run.progress("controller", "writing a draft")
    words = word_budget(run.controls) or min(_USUAL_WORDS, source.size // 2)
    return _summarise(run, _reading(run, everything, _SLOW_ARTICLE_WORDS), words, run.instructions)


def write_part(run: Run, part: Sequence[int]) -> str:
    passages = _reading(run, range(*part), _SLOW_PART_WORDS)
    words = 25 if run.chat("controller").small else _PART_WORDS
    focus = [control.instruction for control in run.controls if control.kind == "focus"]
    note = _summarise(run, passages, words, focus)
    run.progress("controller", f"drafted sentences {part[0] + 1:,} to {part[1]:,}")
    return note


def join(run: Run, notes: list[str]) -> str:
    """A small model would keep only the first notes, so its notes are the summary."""
    if run.chat("controller").small:
        return " ".join(dict.fromkeys(notes))
    run.progress("controller", "joining the parts")
    while len(groups := list(_pack([estimate_tokens(n) + 1 for n in notes], _room(run)))) > 1:
        if len(groups) == len(notes):
            raise ModelError(
                "the parts' summaries are too long to join; set a larger context window"
            )
        notes = [_ask(run, "\n".join(notes[a:b]), _PART_WORDS, []) for a, b in groups]
    words = word_budget(run.controls) or _LONG_SOURCE_WORDS
    return _ask(run, "\n".join(notes), words, run.instructions)


def _room(run: Run) -> int:
    chat = run.chat("controller")
    words = max(word_budget(run.controls) or 0, _LONG_SOURCE_WORDS)
    reply = min(400 + 3 * words, chat.room(0) // 2)
    room = chat.room(reply + 200 + estimate_tokens(" ".join(run.instructions)))
    return min(room, _SMALL_MOST_TOKENS) if chat.small else room


def _pack(sizes: Sequence[int], room: int) -> Iterator[list[int]]:
    start = used = 0
    for index, size in enumerate(sizes):
        if used + size > room and index > start:
            yield [start, index]
            start, used = index, 0
        used += size
    yield [start, len(sizes)]


def _reading(run: Run, numbers: range, slow_words: int) -> list[int]:
    """The passages that the model is shown."""
    if not run.chat("controller").backend.slow:
        return list(numbers)
    chosen = run.source.fit(_most_central(run, numbers), slow_words)
    if len(chosen) < len(numbers):
        run.warnings.append(
            "The draft was written from passages selected across the source, because the embedded "
            "model reads slowly. It was checked against all of the source."
        )
    return chosen


def _most_central(run: Run, numbers: Sequence[int]) -> list[int]:
    among = set(numbers)
    return [number for number in central(run.source, run.focus) if number in among]


def _summarise(run: Run, passages: list[int], words: int, instructions: list[str]) -> str:
    chat, text = run.chat("controller"), run.source.read(passages)
    if not chat.small:
        return _ask(run, text, words, instructions)
    if run.source.language == "English":  # small models drift into English or nonsense
        soft = [c.instruction for c in run.controls if c.kind not in ("length", "format")]
        wanted = [instruction for instruction in instructions if instruction in soft]
        try:
            summary = chat.ask(prompts.draft_small(text, wanted, max(1, min(8, words // 25))))
            run.step("controller", "draft", summary)
            if vetted := _vetted(run, summary):
                return vetted
        except ReplyError as error:
            run.warnings.append(f"The source's own sentences stand in for a draft: {error}")
    chosen = run.source.fit(_most_central(run, passages)[: max(1, words // 15)], words)
    run.step("controller", "select_sentences", f"Took {len(chosen)} central source sentences.")
    return " ".join(quote(run.source, number) for number in chosen)


def _vetted(run: Run, summary: str) -> str:
    """A small model's sound sentences, and the source's own in place of the rest."""
    claims = find_claims(summary)
    kept: list[str] = []
    lost = False
    for claim, judgement in zip(claims, run.verifier.judge(claims), strict=True):
        lost = judgement.verdict != "supported" or (lost and bool(claim.previous))
        stand_ins = [n for n in judgement.passages[:1] if stands_alone(run.source, n)]
        for text in [quote(run.source, n) for n in stand_ins] if lost else [claim.text]:
            said = set(terms(" ".join(kept)))
            if 3 * len(set(terms(text)) - said) > len(set(terms(text))):
                kept.append(text)
    return " ".join(kept)


def _ask(run: Run, text: str, words: int, instructions: list[str]) -> str:
    chat = run.chat("controller")
    if not (instructions and any(control.kind == "length" for control in run.controls)):
        instructions = [*instructions, f"Write at most {words} words."]
    reply = chat.ask(prompts.draft(text, instructions, min(words, (chat.room(0) // 2 - 400) // 3)))
    run.reasoned("controller", reply)
    return reply.summary
