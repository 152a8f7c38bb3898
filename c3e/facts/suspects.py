"""Guess which words of a rejected claim are at fault, when the checker gives only a score."""

import re

from c3e.facts.claims import Statement, refers_back
from c3e.facts.finding import Judgement
from c3e.facts.rules import Fault
from c3e.facts.source import Source
from c3e.result import ErrorType
from c3e.text.sentences import Span
from c3e.text.words import TOKEN, terms

_NEGATION = re.compile(r"\b(?:not|no|never|cannot|without|\w+n['\u2019]t)\b", re.IGNORECASE)
_LINK = re.compile(r"\b(?:because|due to|after|before|despite|therefore|as a result)\b")


def suspect_spans(source: Source, sentence: str, passages: list[int]) -> list[Span]:
    """Runs of words that the evidence lacks; those in no part of the source come first."""
    evidence = source.read(passages)
    known = set(terms(evidence))
    spans: list[Span] = []
    for token in TOKEN.finditer(sentence):
        if _NEGATION.fullmatch(token[0]):
            lacking = not _NEGATION.search(evidence) or token[0].lower() not in evidence.lower()
        else:
            lacking = len(token[0]) > 1 and not known.issuperset(terms(token[0]))
        if lacking:
            joins = spans and sentence[spans[-1].end : token.start()] == " "
            start = spans.pop().start if joins else token.start()
            spans.append(Span(sentence[start : token.end()], start, token.end()))

    def doubt(span: Span) -> tuple[bool, int, int]:
        absent = sum(term not in source for term in terms(span.text))
        return bool(_NEGATION.search(span.text)), absent, len(span.text)

    return sorted(spans, key=doubt, reverse=True)


def explain(
    source: Source, claim: Statement, faults: list[Fault], passages: list[int]
) -> Judgement:
    span: str | None = None
    error_type: ErrorType = "predicate"
    reason = "Its words are in the source, but the source does not relate them this way."
    if faults:
        span, error_type, reason = faults[0].span, faults[0].error_type, faults[0].reason
    elif spans := suspect_spans(source, claim.reading, passages):
        span = spans[0].text
        doubts = " or ".join(f'"{span.text}"' for span in spans[:3])
        reason = f"The evidence does not entail it, and does not say {doubts}."
        if not _NEGATION.search(span):
            absent = any(term not in source for term in terms(span))
            error_type = "out_of_article" if absent else "entity"
    elif refers_back(claim.text):
        error_type, reason = "coreference", "The source does not say this of the one referred to."
    elif link := _LINK.search(claim.text):
        span, error_type = link[0], "link"
    return Judgement(
        verdict="unsupported",
        reason=reason,
        error_type=error_type,
        faulty_span=span if span and span in claim.text else None,
        passages=passages,
    )
