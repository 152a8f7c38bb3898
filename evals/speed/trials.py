"""Put the same summaries through several systems, and compare what each one spent."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from pydantic import BaseModel

from c3e.api import run_graph
from c3e.errors import AccessError, C3EError, ModelError
from c3e.graph.build import Graph
from c3e.result import Usage
from evals.data import Item
from evals.markdown import BLANK


class Outcome(BaseModel):
    """One system's work on one summary. Failed work costs time and tokens too."""

    passed: bool = False
    error: str | None = None
    usage: Usage = Usage()

    @property
    def tokens(self) -> int:
        return self.usage.input_tokens + self.usage.output_tokens


System = Callable[[Item], Outcome]
Outcomes = dict[str, list[Outcome]]


class Trial(BaseModel):
    system: str
    item: Item
    outcome: Outcome


def through(graph: Graph) -> System:
    def attempt(item: Item) -> Outcome:
        try:
            result = run_graph(graph, {"source": item.source, "draft": item.summary})
        except AccessError:
            raise  # every other trial would fail too
        except C3EError as error:
            so_far = error.result if isinstance(error, ModelError) else None
            return Outcome(error=str(error), usage=so_far.usage if so_far else Usage())
        return Outcome(passed=result.status == "passed", usage=result.usage)

    return attempt


def race(
    systems: Iterable[tuple[str, System]], items: Sequence[Item], out: Path
) -> Iterator[Outcomes]:
    """Yields all the outcomes after each trial, and saves the trial beside `out`.

    Each system does all its work in one go, so that none evicts another's cached prompts.
    """
    outcomes: Outcomes = {}
    with out.with_suffix(".jsonl").open("w", encoding="utf-8") as file:
        for name, system in systems:
            for number, item in enumerate(items, 1):
                started = time.perf_counter()
                outcome = system(item)
                outcome.usage.seconds = seconds = time.perf_counter() - started
                outcomes.setdefault(name, []).append(outcome)
                trial = Trial(system=name, item=item, outcome=outcome)
                print(trial.model_dump_json(), file=file, flush=True)
                said = outcome.error or f"{outcome.tokens} tokens"
                print(f"[{number}/{len(items)}] {name}: {seconds:.1f} s, {said}", file=sys.stderr)
                yield outcomes


def costs(outcomes: Sequence[Outcome]) -> dict[str, str]:
    """The means of a summary."""
    n = len(outcomes)
    return {
        "n": str(n),
        "Errors": str(sum(outcome.error is not None for outcome in outcomes)),
        "Calls": f"{sum(outcome.usage.calls for outcome in outcomes) / n:.1f}",
        "Tokens": f"{sum(outcome.tokens for outcome in outcomes) / n:.0f}",
        "Seconds": f"{sum(outcome.usage.seconds for outcome in outcomes) / n:.2f}",
    }


def ratios(outcomes: Outcomes, theirs: str, ours: str) -> dict[str, str]:
    """Over the summaries that both have had."""
    pairs = list(zip(outcomes[theirs], outcomes[ours], strict=False))

    def ratio(cost: Callable[[Outcome], float]) -> str:
        above, below = (sum(map(cost, side)) for side in zip(*pairs, strict=True))
        return f"{above / below:.2f}x" if below else BLANK

    return {
        "Ratio": f"{theirs} / {ours}",
        "n": str(len(pairs)),
        "Tokens": ratio(lambda outcome: outcome.tokens),
        "Seconds": ratio(lambda outcome: outcome.usage.seconds),
    }
