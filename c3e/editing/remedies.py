"""The ways to mend one sentence, from the smallest change up. Each proposes; none decides."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from c3e.editing import phrases
from c3e.editing.phrases import Edit
from c3e.errors import ReplyError
from c3e.facts.claims import Statement, restate
from c3e.facts.finding import Judgement
from c3e.facts.rules import Fault, find_faults
from c3e.facts.suspects import suspect_spans
from c3e.prompts import repair as prompts
from c3e.run import Run
from c3e.text.commentary import without_commentary
from c3e.text.words import one_line

_SMALL_EVIDENCE_WORDS = 100
_EVIDENCE_WORDS = 350
_MOST_PROBES = 5


@dataclass
class Case:
    """A rejected sentence."""

    run: Run
    claim: Statement
    judgement: Judgement

    @cached_property
    def sentence(self) -> str:
        return one_line(self.claim.text)

    @cached_property
    def faults(self) -> list[Fault]:
        return find_faults(self.run.source, self.sentence)

    @cached_property
    def suspects(self) -> list[Edit]:
        """Where the error probably is, likeliest first."""
        if self.faults or self.run.verifier.checker.name == "llm":
            named = [fault.span for fault in self.faults] or [self.judgement.faulty_span or ""]
            return list(filter(None, (phrases.locate(self.sentence, s) for s in named if s)))
        # An entailment model names no span, but its score rises when the right one is left out.
        spans = suspect_spans(self.run.source, self.sentence, self.judgement.passages)
        probes = [Edit(span.start, span.end) for span in spans[:_MOST_PROBES]]
        if len(probes) < 2:
            return probes
        without = [restate(self.claim, one_line(probe.apply(self.sentence))) for probe in probes]
        support = [judgement.support or 0 for judgement in self.run.verifier.judge(without)]
        return [probe for _, probe in sorted(zip(support, probes, strict=True), reverse=True)]

    @property
    def hidings(self) -> list[list[Edit]]:
        """Each set of spans worth taking out together."""
        if self.faults:
            return [self.suspects] if self.suspects else []
        return [self.suspects[:count] for count in (1, 2) if count <= len(self.suspects)]

    def evidence(self, words: int) -> str:
        source = self.run.source
        nearest = source.nearest(f"{self.claim.previous} {self.claim.reading}", words)
        return source.read(source.fit([*self.judgement.passages, *nearest], words))


def source_value(case: Case) -> Iterator[str]:
    """The source's own figure or date, and a name without the part that the source lacks."""
    edits = list(phrases.own_values(case.sentence, case.faults))
    for fault in case.faults:
        if fault.rule == "part_of_name" and (place := phrases.locate(case.sentence, fault.span)):
            edits += phrases.as_modifier(case.sentence, place)
    if edits:
        yield phrases.apply_all(case.sentence, edits)


def source_words(case: Case) -> Iterator[str]:
    """The source's own words, where the sentence otherwise follows it. Strong models do better."""
    if case.run.chat("editor").small:
        for number in case.judgement.passages[:2]:
            for edit in phrases.own_words(case.sentence, case.run.source.read([number])):
                if not case.suspects or any(map(edit.touches, case.hidings[0])):
                    yield edit.apply(case.sentence)


def rewrite(case: Case) -> Iterator[str]:
    if not case.run.chat("editor").small:
        span = f'"{case.judgement.faulty_span}": ' if case.judgement.faulty_span else ""
        yield from _ask_strong(case, case.sentence, span + case.judgement.reason)


def rewrite_with_span_hidden(case: Case) -> Iterator[str]:
    chat = case.run.chat("editor")
    for spans in case.hidings:
        gaps = [span._replace(text=prompts.BLANK) for span in spans]
        sentence = phrases.apply_all(case.sentence, gaps)
        if not chat.small:
            yield from _ask_strong(case, sentence, prompts.HIDDEN_FINDING)
        elif case.run.first_time(
            request := prompts.fill(case.evidence(_SMALL_EVIDENCE_WORDS), sentence)
        ):
            with suppress(ReplyError, ValueError):
                yield without_commentary(chat.ask(request))


def cut_phrase(case: Case) -> Iterator[str]:
    if case.run.source.language == "English":
        for spans in case.hidings:
            options = [phrases.cuts(case.sentence, span) for span in spans]
            for depth in range(2 if all(options) else 0):
                cuts = [each[min(depth, len(each) - 1)] for each in options]
                yield phrases.apply_all(case.sentence, cuts)


def _ask_strong(case: Case, sentence: str, finding: str) -> Iterator[str]:
    request = prompts.repair(case.evidence(_EVIDENCE_WORDS), sentence, finding)
    if case.run.first_time(request):
        try:
            reply = case.run.chat("editor").ask(request)
        except ReplyError as error:
            case.run.warnings.append(str(error))
        else:
            case.run.step("editor", "choose_fix", reply.choose_fix)
            yield reply.sentence


REMEDIES: tuple[Callable[[Case], Iterator[str]], ...] = (
    source_value,
    source_words,
    rewrite,
    rewrite_with_span_hidden,
    cut_phrase,
)
