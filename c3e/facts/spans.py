"""Turn the `paper` Critic's faulty spans into a verdict on each sentence."""

from c3e.facts.claims import Statement, find_claims
from c3e.facts.finding import Judgement
from c3e.facts.rules import find_faults
from c3e.facts.source import Source
from c3e.facts.verifier import overrule, to_claim
from c3e.prompts.paper import MOST_ERRORS, FactCritique
from c3e.result import Claim
from c3e.text.words import words


def place_errors(
    source: Source, summary: str, critique: FactCritique | None, unchecked: str
) -> list[Claim]:
    """The evidence is the source's nearest sentences, since this Critic cites none."""
    claims = find_claims(summary)
    errors = critique.errors if critique else []
    placed = {claim: error for error in errors for claim in claims if _overlap(claim, error.span)}
    # An objection that names no sentence, or a full list of errors, leaves the rest in doubt.
    explained = critique and (
        all(any(_overlap(claim, error.span) for claim in claims) for error in errors)
        and (errors or critique.factuality == 5)
        and len(errors) < MOST_ERRORS
    )
    language = source.language_of(summary)
    findings = []
    for claim in claims:
        if error := placed.get(claim):
            judgement = Judgement(
                verdict="unsupported" if error.error_type == "out_of_article" else "contradicted",
                reason=error.explanation,
                error_type=error.error_type,
                faulty_span=error.span if error.span in claim.text else None,
            )
        elif explained:
            judgement = Judgement(verdict="supported", reason="The Critic found no error here.")
        else:
            doubt = "The Critic objected to the summary, and did not say where all its errors are."
            judgement = Judgement(verdict="unverified", reason=doubt if critique else unchecked)
        judgement.passages = source.cover(claim.reading, 2)
        judgement = overrule(judgement, find_faults(source, claim.reading, language))
        findings.append(to_claim(source, claim, judgement.model_copy(update={"support": None})))
    return findings


def _overlap(claim: Statement, span: str) -> bool:
    sentence, faulty = (f" {' '.join(words(text))} " for text in (claim.text, span))
    return bool(faulty.strip()) and (faulty in sentence or sentence in faulty)
