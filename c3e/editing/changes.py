"""List every difference between the draft and the summary returned."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from c3e.critique import Critique
from c3e.result import Change
from c3e.text.sentences import Span, split_sentences


def list_changes(
    draft: str | None, summary: str, history: Sequence[Critique], instructions: Sequence[str]
) -> list[Change]:
    if draft is None or draft == summary:
        return []
    otherwise = "Rewritten after the Critic's feedback."
    if instructions:
        otherwise = f"To follow the instructions: {'; '.join(instructions)}"
    flags = {claim.text: claim.reason for critique in history for claim in critique.rejected}
    changes = []
    for before, after in _differences(draft, summary):
        reasons = [reason for text, reason in flags.items() if text in before]
        changes.append(Change(before=before, after=after, reason=" ".join(reasons) or otherwise))
    # Only the layout differs.
    return changes or [Change(before=draft, after=summary, reason=otherwise)]


def _differences(draft: str, summary: str) -> Iterator[tuple[str, str]]:
    old, new = split_sentences(draft), split_sentences(summary)
    matcher = SequenceMatcher(None, [s.text for s in old], [s.text for s in new], autojunk=False)
    for tag, i, j, k, m in matcher.get_opcodes():
        if tag == "replace" and j - i == m - k:
            yield from ((a.text, b.text) for a, b in zip(old[i:j], new[k:m], strict=True))
        elif tag != "equal":
            yield _stretch(draft, old[i:j]), _stretch(summary, new[k:m])


def _stretch(text: str, sentences: list[Span]) -> str:
    return text[sentences[0].start : sentences[-1].end] if sentences else ""
