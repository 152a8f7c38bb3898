"""The page for one result."""

from itertools import pairwise

from c3e.errors import InputError
from c3e.report.marks import pieces, word_diff
from c3e.report.page import render
from c3e.result import Result


def render_result(result: Result, source: str) -> str:
    """`source` is the text that the result was made from; for a file, `load_document`'s."""
    claims = list(enumerate(result.claims))
    cited = [(evidence, number) for number, claim in claims for evidence in claim.evidence]
    if any(source[evidence.start : evidence.end] != evidence.text for evidence, _ in cited):
        raise InputError("the evidence is not in this source; give the text that was summarised")
    versions = [each.summary for each in result.rounds]
    return render(
        "result.html",
        result=result,
        summary=pieces(result.summary, [(c.start, c.end, number) for number, c in claims]),
        source=pieces(source, [(e.start, e.end, number) for e, number in cited]),
        diffs=[word_diff(*pair) for pair in pairwise(versions[:1] + versions)],
        word_diff=word_diff,
    )
