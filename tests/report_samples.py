"""A result with one of everything that a report shows."""

from c3e.result import Result

BOLTS, OPENED, LAUNCH = "It holds 67 million bolts.", "It opened in 2019.", "Launch is on 3 March."
# An emoji is one code point, and two of the units that a browser counts.
SOURCE = f"The depot 🙂🙂 is new.\n{BOLTS} {OPENED}\n\n{LAUNCH}"


def result_of(source, extra=""):
    """`source` holds the three sentences above. `extra` is added to every free text."""
    sentences = [f"🙂 It has 67 million bolts{extra}.", "It is open.", "Launch is on 9 March."]
    summary = " ".join(sentences)
    draft = summary.replace("67", "999")

    def span(text, within):
        return {"text": text, "start": within.index(text), "end": within.index(text) + len(text)}

    claims = [
        {
            **span(sentence, summary),
            "verdict": "supported",
            "reason": f"The source states it.{extra}",
            "evidence": [span(text, source) for text in cited],
        }
        for sentence, cited in zip(
            sentences, [[f"{BOLTS} {OPENED}"], [OPENED, LAUNCH], [LAUNCH]], strict=True
        )
    ]
    claims[2] |= {
        "verdict": "contradicted",
        "reason": f"The source says 3 March.{extra}",
        "error_type": "circumstance",
        "faulty_span": f"9 March{extra}",
    }
    controls = {"at most 40 words": True, "name the owner": False, "be formal": None}
    step = {
        "role": "editor",
        "name": f"locate_errors{extra}",
        "text": f"The figure differs.{extra}",
    }
    judged = {"adherence": 3, "feedback": f"The date is wrong.{extra}", "steps": [step]}
    return Result(
        summary=summary,
        status="failed",
        factuality=3,
        adherence=3,
        claims=claims,
        controls=[
            {"instruction": text + extra, "kind": "other", "met": met, "detail": f"Why.{extra}"}
            for text, met in controls.items()
        ],
        rounds=[
            {"summary": draft, "factuality": 2, **judged},
            {"summary": summary, "factuality": 3, **judged},
        ],
        changes=[{"before": draft, "after": summary, "reason": f"A wrong figure.{extra}"}],
        usage={"calls": 3, "input_tokens": 1200, "output_tokens": 90, "seconds": 2.5},
        stop_reason="no_progress",
        warnings=[f"No readable text on page 2.{extra}"],
        error=None,
        models={"editor": f"openai:scripted{extra}", "checker": "llm"},
    )


def row_of(name, extra="", **changes):
    return {"id": name, **result_of(SOURCE, extra).model_dump(mode="json"), **changes}
