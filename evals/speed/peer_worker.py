"""Runs in the peers' environment, which has no C3E: `python -I peer_worker.py PEER MODEL`.

It answers each line of JSON with another. Both peers get schema-constrained replies, as C3E does,
and their leanest settings. A summary passes when its faithfulness is 1.
"""

import asyncio
import json
import os
import sys
from collections.abc import Callable
from importlib import import_module

_QUESTION = "Summarise the article."
_TIMEOUT = 3600

Score = Callable[..., float]


def _ragas(model: str) -> Score:
    instructor = import_module("instructor")
    client = import_module("openai").AsyncOpenAI(timeout=_TIMEOUT)
    llm = import_module("ragas.llms.base").InstructorLLM(
        instructor.from_openai(client, mode=instructor.Mode.JSON_SCHEMA), model, "openai"
    )
    metric = import_module("ragas.metrics.collections").Faithfulness(llm=llm)
    runner = asyncio.Runner()
    return lambda source, summary: runner.run(metric.ascore(_QUESTION, summary, [source])).value


def _deepeval(model: str) -> Score:
    os.environ["DEEPEVAL_DISABLE_TIMEOUTS"] = "1"
    llm = import_module("deepeval.models.llms.openai_model").OpenAIModel(
        model, base_url=os.environ["OPENAI_BASE_URL"], timeout=_TIMEOUT
    )
    llm.supports_structured_outputs = lambda: True  # it knows this only of OpenAI's own models
    metric = import_module("deepeval.metrics").FaithfulnessMetric(
        model=llm,
        async_mode=False,
        include_reason=False,
        # Otherwise a claim that the source does not mention counts as faithful.
        penalize_ambiguous_claims=True,
    )
    case = import_module("deepeval.test_case").LLMTestCase
    return lambda source, summary: metric.measure(
        case(input=_QUESTION, actual_output=summary, retrieval_context=[source]),
        _show_indicator=False,
    )


def main(peer: str, model: str) -> None:
    replies, sys.stdout = sys.stdout, sys.stderr  # the peers print
    score = {"ragas": _ragas, "deepeval": _deepeval}[peer](model)
    print("{}", file=replies, flush=True)
    for line in sys.stdin:
        reply: dict[str, object]
        try:
            reply = {"passed": score(**json.loads(line)) == 1}
        except Exception as error:  # a peer's failure on one summary is a result
            reply = {"error": " ".join(f"{type(error).__name__}: {error}".split())[:200]}
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
