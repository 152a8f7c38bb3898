"""An entailment model as the checker, with a second one of another family for close calls."""

import json
import math
from collections.abc import Sequence
from functools import cached_property
from importlib.resources import files

from c3e.facts.claims import Statement
from c3e.facts.finding import Judgement
from c3e.facts.rules import Fault, find_faults
from c3e.facts.source import Source
from c3e.facts.suspects import explain
from c3e.models.entailment import Entailment, Pair, open_entailment
from c3e.settings import DEFAULT_CHECKER
from c3e.text.words import terms

SECOND_CHECKER = "local:MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
# `python -m evals calibrate` fits these to the two default models.
WEIGHTS: dict[str, float] = json.loads(files(__package__).joinpath("calibration.json").read_text())

# Scores are log-odds. Outside this band the first model is rarely overturned.
_CLOSE_CALL = (-4.0, 2.0)
_SURE = 6.0
_CLEARLY_NOT = -2.0
_FLUENT = 2.0
_FLUENCY_SLACK = 1.0
_SECOND_PREMISE_WORDS = 90
_LONG_SOURCE_WORDS = 1500
_WIDER_LOOKS = 2


class LocalChecker:
    def __init__(self, spec: str) -> None:
        self.name = spec

    @cached_property
    def _first(self) -> Entailment:
        return open_entailment(self.name)

    @cached_property
    def _second(self) -> Entailment:
        return open_entailment(DEFAULT_CHECKER if self.name == SECOND_CHECKER else SECOND_CHECKER)

    def reads(self, language: str) -> bool:
        return language == "English" or (self.name != DEFAULT_CHECKER and self._first.multilingual)

    def judge(
        self, source: Source, claims: Sequence[Statement], faults: Sequence[list[Fault]]
    ) -> list[Judgement]:
        pairs = [_pair(self._first, source, claim, self._first.premise_words) for claim in claims]
        scores = iter(self._first.score([pair for pair in pairs if pair]))
        too_long = f"The sentence is too long for {self.name}; split it."
        return [
            self._decide(source, claim, found, next(scores))
            if pair
            else Judgement(verdict="unverified", reason=too_long)
            for claim, found, pair in zip(claims, faults, pairs, strict=True)
        ]

    def objects(self, source: Source, claim: Statement) -> bool:
        """Each model must reject the claim on its own, or code and the second model."""
        if source.language != "English":
            return False
        by_code = any(fault.certain for fault in find_faults(source, claim.reading))
        first = _score(self._first, source, claim, self._first.premise_words)
        second = _score(self._second, source, claim, self._second.premise_words)
        return (by_code or (first or 0) < 0) and (second or 0) < _CLEARLY_NOT

    def is_fluent(self, edited: str, original: str) -> bool:
        if self._first.multilingual or not (after := self._first.fluency(edited)):
            return True
        return after > _FLUENT or after > (self._first.fluency(original) or 0) - _FLUENCY_SLACK

    def is_sound(self, source: Source, claim: Statement, judgement: Judgement) -> bool:
        """Code must have no doubt, and the second model must agree."""
        if source.language != "English":
            return (judgement.support or 0) > 0.9
        if find_faults(source, claim.reading):
            return False
        return (_score(self._second, source, claim, _SECOND_PREMISE_WORDS) or 0) > 0

    def features(
        self, source: Source, claim: Statement, faults: list[Fault], first: float | None = None
    ) -> dict[str, float]:
        """What the calibration weighs."""
        if first is None:
            first = _score(self._first, source, claim, self._first.premise_words) or 0
        second = math.copysign(_SURE, first)
        if _CLOSE_CALL[0] < first < _CLOSE_CALL[1] and not any(f.certain for f in faults):
            second = _score(self._second, source, claim, _SECOND_PREMISE_WORDS) or first
        wanted = set(terms(claim.reading))
        return {
            "first": first,
            "second": max(-_SURE, min(_SURE, second)),
            "hint": any(not fault.certain for fault in faults),
            "novel": sum(term not in source for term in wanted) / max(1, len(wanted)),
            "bias": 1,
        }

    def _decide(
        self, source: Source, claim: Statement, faults: list[Fault], first: float
    ) -> Judgement:
        passages = source.cover(claim.reading)
        if first < 0 and source.size > _LONG_SOURCE_WORDS:
            first, passages = max([(first, passages), *self._look_wider(source, claim)])
        score = first
        if self.name == DEFAULT_CHECKER:
            features = self.features(source, claim, faults, first)
            score = sum(WEIGHTS[name] * value for name, value in features.items())
        support = round(1 / (1 + math.exp(-max(score, -30))), 4)
        if support < 0.5:
            return explain(source, claim, faults, passages).model_copy(update={"support": support})
        return Judgement(
            verdict="supported",
            reason="The evidence entails it.",
            support=support,
            passages=passages or source.select(claim.reading, 60),
        )

    def _look_wider(self, source: Source, claim: Statement) -> list[tuple[float, list[int]]]:
        """A paraphrase shares few words with any one sentence, but more with its neighbourhood."""
        stretches = source.stretches(claim.reading, self._first.premise_words, _WIDER_LOOKS)
        pairs = [(source.read(stretch), claim.reading) for stretch in stretches]
        if not all(map(self._first.fits, pairs)):
            return []
        wanted = set(terms(claim.reading))
        return [
            (score, sorted(stretch, key=lambda n: -len(wanted & source.terms[n]))[:3])
            for score, stretch in zip(self._first.score(pairs), stretches, strict=True)
        ]


def _pair(model: Entailment, source: Source, claim: Statement, words: int) -> Pair | None:
    """The claim with as much evidence as the model can read; None if even a little is too much."""
    while words >= 20:
        pair = source.read(source.select(claim.reading, words)), claim.reading
        if model.fits(pair):
            return pair
        words //= 2
    return None


def _score(model: Entailment, source: Source, claim: Statement, words: int) -> float | None:
    pair = _pair(model, source, claim, words)
    return model.score([pair])[0] if pair else None
