"""A summary's sentences while they are being replaced and removed."""

from collections import Counter
from itertools import pairwise

from c3e.editing import splice
from c3e.facts.claims import Statement, refers_back, restate
from c3e.facts.source import signature
from c3e.text.words import terms


class Revision:
    def __init__(self, claims: list[Statement]) -> None:
        self._claims = claims
        self._next = dict(pairwise(claims))
        self._texts: dict[Statement, str] = {}
        self._signatures: Counter[str] = Counter()
        self._terms: Counter[str] = Counter()
        for claim in claims:
            self.put(claim, claim.text)

    def __len__(self) -> int:
        return len(self._texts)

    def put(self, claim: Statement, text: str | None) -> None:
        """None removes the claim."""
        if old := self._texts.pop(claim, None):
            self._signatures[signature(old)] -= 1
            self._terms.subtract(set(terms(old)))
        if text:
            self._texts[claim] = text
            self._signatures[signature(text)] += 1
            self._terms.update(set(terms(text)))

    def repeats(self, claim: Statement, text: str) -> bool:
        """Whether a sentence other than `claim` already says `text`."""
        return self._signatures[signature(text)] > (signature(text) == signature(claim.text))

    def unsaid(self, claim: Statement, wanted: frozenset[str]) -> set[str]:
        """The terms that no sentence other than `claim` holds."""
        own = set(terms(claim.text))
        return {term for term in wanted if self._terms[term] <= (term in own)}

    def leaning_on(self, claim: Statement) -> tuple[Statement, str] | None:
        """The next sentence, if it opens with a pronoun, and how it would read alone."""
        following = self._next.get(claim)
        while following and following not in self._texts:
            following = self._next.get(following)
        if following is None or not refers_back(text := self._texts[following]):
            return None
        return following, restate(following, text).reading

    def applied_to(self, summary: str) -> str:
        draft = summary
        for claim in reversed(self._claims):  # from the end, so that the other offsets hold
            text = self._texts.get(claim)
            summary = (
                splice.replace(summary, claim, text) if text else splice.remove(summary, claim)
            )
        return splice.renumbered(summary, draft) if len(self) < len(self._claims) else summary
