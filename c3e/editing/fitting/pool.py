"""The sentences that a summary may be made of, in the order they would stand in."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from c3e.controls.count import measure
from c3e.controls.mentions import mentions, passages_with
from c3e.editing.fitting.goal import Goal
from c3e.editing.fitting.reference import is_self_contained, leans_back, without_connective
from c3e.editing.fitting.shorten import shorter_forms
from c3e.editing.salience import central
from c3e.editing.splice import quote
from c3e.facts.claims import find_claims
from c3e.facts.source import Source
from c3e.text.sentences import ENDING
from c3e.text.words import one_line, terms

# A sentence of the draft is worth about 4 to 15. One from the source has a cost instead, so that
# it comes in only when a control needs it.
_EDITED_SHARE = 0.6
_DOUBTED_SHARE = 0.2
_EDIT_COST = 1.5
_ODDITY_COST = 5.0
_FOCUS_WORTH = 6.0
_CANDIDATES = 30
_PER_KEYWORD = 6
_LONG_SENTENCE = 38
# Somebody speaking, a question, a caption, or a page's buttons run together.
_ODD = re.compile(
    r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur|[Yy]ou|pictured)\b|[a-z][A-Z][a-z]+[A-Z]|[a-z]{4}The |\?"
    r"|^\W*[\"'\u201c\u2018]"
)

Place = tuple[str, int]  # ("draft", a claim's index) or ("source", a passage's number)


@dataclass(frozen=True)
class Option:
    """One wording of one sentence. At most one option of each `place` is chosen."""

    place: Place
    text: str
    worth: float
    edited: bool = False
    after: frozenset[Place] = frozenset()  # if any, it must come straight after one of these


@dataclass
class Pool:
    """`doubted` claims of the draft go first, and `barred` ones are never kept."""

    source: Source
    draft: str
    focus: str = ""
    doubted: frozenset[str] = frozenset()
    barred: frozenset[str] = frozenset()
    rewrites: dict[Place, list[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.claims = find_claims(self.draft)
        self.ranking = central(self.source, self.focus)
        self._topic = set(terms(self.focus))
        on_topic = sum(self._on_topic(claim.text) for claim in self.claims)
        self.off_focus = on_topic * 2 < len(self.claims) and any(
            self._on_topic(self.source.passages[number].text) for number in self.ranking[:3]
        )

    def options(self, goal: Goal, refocus: bool = False) -> list[Option]:
        """Every wording that `goal` admits. `refocus` trades sentences for ones on the focus."""
        refocus = refocus and self.off_focus
        own = [option for option in self._from_draft(refocus) if goal.admits(option.text)]
        added = sorted(self._from_source(goal, refocus), key=lambda option: option.place)
        # Additions follow the draft, so as not to part its sentences, unless it lost its opening.
        has_opening = (
            own and own[0].place == ("draft", 0) and self.claims[0].text not in self.doubted
        )
        leads = 0 if has_opening else sum(option.place[1] < 2 for option in added)
        return [*added[:leads], *own, *added[leads:]]

    def _on_topic(self, text: str) -> bool:
        shared = self._topic.intersection(terms(text))
        return bool(shared) and len(shared) * 2 >= len(self._topic)

    def _from_draft(self, refocus: bool) -> Iterator[Option]:
        after: frozenset[Place] = frozenset()
        for index, claim in enumerate(self.claims):
            if index and leans_back(claim.text):
                # In "Ana left. She ran. She hid." the last may follow either of the others.
                same = claim.text.split()[0] == self.claims[index - 1].text.split()[0]
                after = (after if same else frozenset()) | {("draft", index - 1)}
            else:
                after = frozenset()
            if claim.text in self.barred:
                continue
            weight = (1 + 2 / (1 + index) ** 2) * (
                _DOUBTED_SHARE if claim.text in self.doubted else 1
            )
            if self._on_topic(claim.text):
                weight *= 2
            elif refocus and index:
                weight = -0.1
            place = ("draft", index)
            for text, edited in self._wordings(place, claim.text, claim.reading):
                worth = (
                    weight * math.sqrt(measure("words", text)) * (_EDITED_SHARE if edited else 1)
                )
                if weight < 0 and edited:
                    worth -= _EDIT_COST
                yield Option(place, text, worth, edited, after if leans_back(text) else frozenset())

    def _from_source(self, goal: Goal, refocus: bool) -> list[Option]:
        ranks = {number: rank for rank, number in enumerate(self.ranking)}
        found: dict[int, list[Option]] = {}
        for phrase, loose in goal.keywords:
            holders = sorted(passages_with(self.source, phrase, loose), key=ranks.__getitem__)
            fitting = 0
            for number in holders[:200]:
                options = found[number] = self._quote(number, ranks[number], goal, refocus)
                fitting += any(not o.after and mentions(o.text, phrase, loose) for o in options)
                if fitting == _PER_KEYWORD:
                    break
        for number, options in list(found.items()):
            for earlier in range(number - 1, max(number - 4, -1), -1):
                if any(option.after for option in options):
                    options = found[earlier] = self._quote(earlier, ranks[earlier], goal, refocus)
        if any(
            c.kind == "language" and c.value.title() != self.source.language for c in goal.controls
        ):
            return []
        need = max(goal.words[0] // 12, goal.characters[0] // 70, goal.sentences[0] * 2)
        wanted = _CANDIDATES + min(need, 400)
        for number in self.ranking[: wanted * 10]:
            if wanted and number not in found and self._is_statement(number):
                found[number] = self._quote(number, ranks[number], goal, refocus)
                wanted -= bool(found[number])
        return [option for options in found.values() for option in options]

    def _is_statement(self, number: int) -> bool:
        passage = self.source.passages[number]
        if not any(character.isalpha() for character in passage.text):
            return False
        if passage.size < 9 and len(self.ranking) > _PER_KEYWORD:
            # "The trial continues." fits any limit, and summarises nothing.
            gist = self.source.terms[self.ranking[0]].union(terms(self.draft))
            if len(gist & self.source.terms[number]) < 2:
                return False
        return bool(passage.speaker or ENDING.search(passage.text))

    def _quote(self, number: int, rank: int, goal: Goal, refocus: bool) -> list[Option]:
        passage, place = self.source.passages[number], ("source", number)
        whole = ended(quote(self.source, number))
        worth = -1 - 1.5 * math.log1p(rank)
        if refocus and rank < 2 and self._on_topic(whole):
            worth = _FOCUS_WORTH
        options = []
        for text, edited in self._wordings(place, whole, whole):
            cost = _EDIT_COST * edited + max(0, measure("words", text) - _LONG_SENTENCE) / 2
            cost += _ODDITY_COST * bool(_ODD.search(text) and not passage.speaker)
            leans = not is_self_contained(text)
            after = frozenset({("source", number - 1)} if leans and number else ())
            if goal.admits(text):
                options.append(Option(place, text, worth - cost, edited, after))
        return options

    def _wordings(self, place: Place, text: str, reading: str) -> Iterator[tuple[str, bool]]:
        yield text, False
        alone = without_connective(reading)
        forms = [alone, *shorter_forms(alone), *self.rewrites.get(place, ())]
        yield from ((form, True) for form in dict.fromkeys(forms) if form != one_line(text))


def ended(sentence: str) -> str:
    """With a full stop, so that it stays a sentence of its own in running text."""
    return sentence if ENDING.search(sentence) else sentence.rstrip(",;: ") + "."
