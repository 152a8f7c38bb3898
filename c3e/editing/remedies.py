"""The ways to mend one sentence, from the smallest change up. Each proposes; none decides."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from c3e.editing import cuts, swaps
from c3e.editing.edit import Edit, apply_all, locate
from c3e.errors import ReplyError
from c3e.facts.claims import Statement, restate
from c3e.facts.finding import Judgement
from c3e.facts.rules import Fault, find_faults
from c3e.facts.suspects import suspect_spans
from c3e.prompts import repair as prompts
from c3e.run import Run
from c3e.text.words import one_line, terms

_SMALL_EVIDENCE_WORDS = 100
_EVIDENCE_WORDS = 350
_MOST_PROBES = 4


@dataclass
class Case:
    """A rejected claim. `sentence` is its text, with any fixes that code is sure of."""

    run: Run
    claim: Statement
    judgement: Judgement
    sentence: str

    @cached_property
    def faults(self) -> list[Fault]:
        return find_faults(self.run.source, self.sentence)

    @cached_property
    def suspects(self) -> list[Edit]:
        """Where the error probably is, likeliest first."""
        if self.faults or self.run.verifier.checker.name == "llm":
            named = [fault.span for fault in self.faults] or [self.judgement.faulty_span or ""]
            return list(filter(None, (locate(self.sentence, span) for span in named if span)))
        # An entailment model names no span, but its score rises when the right one is left out.
        spans = suspect_spans(self.run.source, self.sentence, self.judgement.passages)
        probes = [Edit(span.start, span.end) for span in spans[:_MOST_PROBES]]
        if len(probes) < 2:
            return probes
        without = [restate(self.claim, one_line(probe.apply(self.sentence))) for probe in probes]
        support = [judgement.support or 0 for judgement in self.run.verifier.judge(without)]
        return [probe for _, probe in sorted(zip(support, probes, strict=True), reverse=True)]

    @property
    def by_rule(self) -> bool:
        """Whether code's guesses are worth trying. A strong Editor does better than they do."""
        return self.run.source.language == "English" and self.run.chat("editor").small

    def only_drops_faults(self, text: str) -> bool:
        """Whether `text` adds nothing, and is rid of a span that code had found wrong."""
        original = one_line(self.claim.text)
        faults = find_faults(self.run.source, original)
        gone = [fault for fault in faults if not locate(text, fault.span)]
        return bool(gone) and set(terms(text)) <= set(terms(original))

    def evidence(self, words: int) -> str:
        source = self.run.source
        nearest = source.nearest(f"{self.claim.previous} {self.claim.reading}", words)
        return source.read(source.fit([*self.judgement.passages, *nearest], words))


def source_value(case: Case) -> Iterator[str]:
    """The source's own figure, date or name, and a name without the part that the source lacks."""
    if edits := _value_edits(case, case.faults):
        yield apply_all(case.sentence, edits)
    if (sure := settled(case).sentence) != case.sentence:
        yield sure


def settled(case: Case) -> Case:
    """The case with the fixes that are right whatever else is wrong, for later remedies."""
    sure = [fault for fault in case.faults if fault.rule in ("swapped", "part_of_name")]
    edits = _value_edits(case, sure)
    for fault in case.faults:  # a misquotation may be a fair paraphrase
        if fault.rule == "quotation" and (place := locate(case.sentence, fault.span)):
            edits.append(Edit(place.start - 1, place.end + 1, fault.span.strip()))
    return Case(case.run, case.claim, case.judgement, apply_all(case.sentence, edits))


def source_words(case: Case) -> Iterator[str]:
    """The source's own words, where the sentence otherwise follows it."""
    if case.by_rule:
        passages = (case.run.source.read([number]) for number in case.judgement.passages[:2])
        edits = [edit for passage in passages for edit in swaps.own_words(case.sentence, passage)]
        yield from islice(_faultless(case, edits), 3)


def reverse(case: Case) -> Iterator[str]:
    """Without a negation, or with a word's opposite."""
    if case.by_rule:
        evidence = case.evidence(_SMALL_EVIDENCE_WORDS)
        edits = [*swaps.affirmations(case.sentence, evidence)][:2]
        yield from _faultless(case, edits + swaps.opposites(case.sentence, evidence)[:2])


def rewrite(case: Case) -> Iterator[str]:
    if not case.run.chat("editor").small:
        span = f'"{case.judgement.faulty_span}": ' if case.judgement.faulty_span else ""
        yield from _ask_strong(case, case.sentence, span + case.judgement.reason)


def rewrite_with_span_hidden(case: Case) -> Iterator[str]:
    if not case.suspects:
        return
    if not case.run.chat("editor").small:
        gaps = [span._replace(text=prompts.BLANK) for span in case.suspects]
        yield from _ask_strong(case, apply_all(case.sentence, gaps), prompts.HIDDEN_FINDING)
    elif len(case.faults) <= 1 and (edit := _ask_small(case, case.suspects[0])):
        yield edit.apply(case.sentence)


def cut_phrase(case: Case) -> Iterator[str]:
    if case.run.source.language != "English":
        return
    groups = [case.suspects] if case.faults else [[span] for span in case.suspects[:2]]
    for spans in groups:
        options = [cuts.cuts(case.sentence, span) for span in spans]
        for depth in range(2 if options and all(options) else 0):
            yield apply_all(case.sentence, [each[min(depth, len(each) - 1)] for each in options])


def _value_edits(case: Case, faults: list[Fault]) -> list[Edit]:
    edits = []
    for fault in faults:
        if place := locate(case.sentence, fault.span):
            if fault.remedy:
                edits.append(place._replace(text=fault.remedy))
            elif fault.rule == "part_of_name":
                edits += cuts.as_modifier(case.sentence, place)
    return edits


def _faultless(case: Case, edits: list[Edit]) -> Iterator[str]:
    texts = (edit.apply(case.sentence) for edit in edits)
    return (text for text in texts if not find_faults(case.run.source, text))


def _ask_small(case: Case, span: Edit) -> Edit | None:
    """Only what it puts in the gap is used, and only if that comes from the evidence."""
    evidence = case.evidence(_SMALL_EVIDENCE_WORDS)
    gapped = span._replace(text=prompts.BLANK).apply(case.sentence)
    request = prompts.fill(evidence, gapped)
    if case.run.first_time(request):
        with suppress(ReplyError):
            new = swaps.filling(gapped, prompts.BLANK, case.run.chat("editor").ask(request))
            old = case.sentence[span.start : span.end]
            if new and swaps.same_kind(old, new):
                found = set(terms(new))
                repeats = new.islower() and found <= set(terms(gapped))
                if found <= set(terms(evidence)) and not repeats:
                    return span._replace(text=new)
    return None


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


Remedy = Callable[[Case], Iterator[str]]
BY_CODE: tuple[Remedy, ...] = (source_value, source_words, reverse, cut_phrase)
REMEDIES: tuple[Remedy, ...] = (
    source_value,
    source_words,
    reverse,
    rewrite,
    rewrite_with_span_hidden,
    cut_phrase,
)
