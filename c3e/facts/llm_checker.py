"""A chat model as the checker. It cites source sentences by number, so it can invent none."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from c3e.errors import ReplyError
from c3e.facts.claims import Statement
from c3e.facts.finding import Judgement
from c3e.facts.rules import Fault
from c3e.facts.source import Source
from c3e.models.chat import Chat
from c3e.models.request import estimate_tokens
from c3e.prompts import facts as prompts
from c3e.text.words import one_line, terms

_MOST_CLAIMS_A_CALL = 25
_FIRST_LOOK_WORDS = 4000
_WIDE_LOOK_WORDS = 20_000
_INSTRUCTION_TOKENS = 400


class LLMChecker:
    name = "llm"

    def __init__(self, chat: Chat) -> None:
        self._chat = chat

    def reads(self, language: str) -> bool:
        return True

    def judge(
        self, source: Source, claims: Sequence[Statement], faults: Sequence[list[Fault]]
    ) -> list[Judgement]:
        # The replies may take a third of the window.
        size = min(_MOST_CLAIMS_A_CALL, self._chat.room(0) // (3 * prompts.TOKENS_PER_VERDICT))
        judgements = [
            judgement
            for start in range(0, len(claims), size)
            for judgement in self._judge_group(source, claims[start : start + size])
        ]
        for claim, found, judgement in zip(claims, faults, judgements, strict=True):
            # Code cannot know every form of a name, so it only calls for a second look.
            only_names = {fault.rule for fault in found if fault.certain} == {"name"}
            if only_names and judgement.verdict == "supported" and not self._chat.small:
                accepted = self._second_opinion(source, claim)
                judgement.confirmed = accepted is False
                judgement.excused = ["name"] if accepted else []
        return judgements

    def objects(self, source: Source, claim: Statement) -> bool:
        return self._second_opinion(source, claim) is False

    def _second_opinion(self, source: Source, claim: Statement) -> bool | None:
        evidence = source.read(self._view(source, [claim], _FIRST_LOOK_WORDS))
        try:
            return self._chat.ask(prompts.second_opinion(evidence, _shown(claim))).acceptable
        except ReplyError:
            return None

    def is_fluent(self, edited: str, original: str) -> bool:
        return True  # bad grammar is one of the errors that `judge` looks for

    def is_sound(self, source: Source, claim: Statement, judgement: Judgement) -> bool:
        """The sentences that the model cited must hold most of the edit's own words."""
        cited = set().union(*(source.terms[number] for number in judgement.passages))
        findable = {term for term in terms(claim.reading) if term in source}
        return 3 * len(findable & cited) >= len(findable)

    def _judge_group(self, source: Source, claims: Sequence[Statement]) -> list[Judgement]:
        view = self._view(source, claims, _FIRST_LOOK_WORDS)
        try:
            found = self._ask(source, claims, view)
            again = [claim for claim in claims if claim.key not in found]
            if len(view) < len(source.passages):  # widen the search before rejecting
                again += [
                    c for c in claims if c.key in found and found[c.key].verdict == "unsupported"
                ]
        except ReplyError as error:
            return [Judgement(verdict="unverified", reason=str(error)) for _ in claims]
        missing = Judgement(verdict="unverified", reason="The model gave no verdict, twice.")
        try:
            if again:
                found |= self._ask(source, again, self._view(source, again, _WIDE_LOOK_WORDS))
        except ReplyError as error:
            missing.reason = str(error)
        return [found.get(claim.key, missing) for claim in claims]

    def _view(self, source: Source, claims: Sequence[Statement], words: int) -> list[int]:
        """The whole source if it fits, else the passages nearest to each claim in turn."""
        reserved = sum(estimate_tokens(_shown(c)) + prompts.TOKENS_PER_VERDICT for c in claims)
        room = self._chat.room(reserved + _INSTRUCTION_TOKENS)
        while True:
            if source.size <= words:
                view = list(range(len(source.passages)))
            else:
                nearest = [source.nearest(f"{c.previous} {c.reading}", words) for c in claims]
                turns = chain.from_iterable(zip_longest(*nearest, fillvalue=-1))
                view = source.fit(turns, words)
            if estimate_tokens(_numbered(source, view)) <= room or words < 50:
                return view
            words = min(words, source.size) * 4 // 5

    def _ask(
        self, source: Source, claims: Sequence[Statement], view: list[int]
    ) -> dict[str, Judgement]:
        shown = [
            claim.text if before and before.reading == claim.previous else _shown(claim)
            for before, claim in zip([None, *claims], claims, strict=False)
        ]
        request = prompts.judge(_numbered(source, view), list(map(one_line, shown)))
        found: dict[str, Judgement] = {}
        for verdict in self._chat.ask(request).verdicts:
            if 1 <= verdict.claim <= len(claims):
                claim = claims[verdict.claim - 1]
                # Of two verdicts on one claim, a rejection stands.
                if claim.key not in found or found[claim.key].verdict == "supported":
                    found[claim.key] = _to_judgement(verdict, claim, view)
        return found


def _shown(claim: Statement) -> str:
    return f"(following: {claim.previous}) {claim.text}" if claim.previous else claim.reading


def _numbered(source: Source, view: list[int]) -> str:
    return "\n".join(f"[{number + 1}] {source.read([number])}" for number in view)


def _to_judgement(verdict: prompts.ClaimVerdict, claim: Statement, view: list[int]) -> Judgement:
    cited = [number - 1 for number in dict.fromkeys(verdict.evidence)]
    real = [number for number in cited if number in view]
    if verdict.verdict == "supported":
        if real and real == cited:
            return Judgement(verdict="supported", reason=verdict.reason, support=1, passages=real)
        reason = "The model cited no evidence, or evidence that is not in the source."
        return Judgement(verdict="unverified", reason=reason)
    span = verdict.faulty_span
    return Judgement(
        verdict=verdict.verdict,
        reason=verdict.reason,
        error_type=verdict.error_type or "out_of_article",
        faulty_span=span if span and span in claim.text else None,
        support=0,
        passages=real,
    )
