"""Sources past the model's window are split, never cut."""

from c3e import build_graph, check
from c3e.models.request import estimate_tokens
from evals.scripted import judge_by_words

FACTS = [f"Depot {n} stores crates of item{n}x for the region." for n in range(900)]
SOURCE = " ".join(FACTS)


def test_a_draft_covers_every_sentence_in_prompts_that_fit(server):
    [result] = build_graph(context_window=2048).batch([{"source": SOURCE}])
    shown = " ".join(call.section("source") for call in server.calls if call.kind == "draft")
    assert all(fact in shown for fact in FACTS)
    assert all(estimate_tokens(c.prompt) + c.body["max_tokens"] <= 2048 for c in server.calls)
    assert result["status"] == "passed"


def test_evidence_is_found_at_the_start_the_middle_and_the_end(server):
    summary = " ".join(f"Depot {n} stores item{n}x." for n in (0, 450, 899))
    result = check(SOURCE, summary, context_window=2048)
    assert [claim.evidence[0].text for claim in result.claims] == [FACTS[n] for n in (0, 450, 899)]
    assert len(server.calls) == 1


def test_the_search_is_widened_before_a_claim_is_rejected(server):
    server.script("judge", judge_by_words)
    assert check(SOURCE, "The region stores pianos.").status == "failed"
    first, second = (len(call.section("source")) for call in server.calls)
    assert second > first
