"""The grounded preset against the paper preset, on DeFacto's faulty and right drafts in turn.

Models are loaded before the clock starts. Tokens are the chat model's; seconds include the checker.
"""

import argparse
from collections.abc import Iterator, Sequence

from c3e.api import run_graph
from c3e.graph.build import build_graph
from c3e.models.registry import open_backend
from c3e.models.request import Request
from c3e.settings import Settings
from evals.data import Item, load
from evals.markdown import table
from evals.measures.repair import bad_words, repaired
from evals.sampling import interleave, shuffled
from evals.speed.options import add_sample_options, add_size_option
from evals.speed.trials import WARM_UP, Outcome, costs, race, ratios, through


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_sample_options(parser)
    add_size_option(parser, 6, "drafts")
    parser.add_argument("--model", metavar="SPEC", help="as for c3e")
    parser.add_argument("--checker", metavar="SPEC", help="as for c3e; only grounded uses it")
    parser.add_argument("--max-rounds", type=int, metavar="N", help="as for c3e; for both presets")


def tables(args: argparse.Namespace) -> Iterator[str]:
    items = _sample(args)
    given = {name: getattr(args, name) for name in ("model", "checker", "max_rounds")}
    settings = Settings(**{name: value for name, value in given.items() if value is not None})
    request = {"source": WARM_UP.source, "draft": WARM_UP.summary}
    models = run_graph(build_graph(settings, check_only=True), request).models
    backend = open_backend(settings.model, settings.context_window, settings.timeout)
    backend.send(Request("warm up", (("user", "Reply: yes"),), str, max_tokens=16))
    systems = {name: through(build_graph(settings, preset=name)) for name in ("grounded", "paper")}
    title = (
        f"Presets on {settings.model}, checker {models['checker']}, "
        f"at most {settings.max_rounds} rounds"
    )
    for outcomes in race(systems.items(), items, args.out):
        lines = [
            {"Preset": name, **costs(done), **_quality(items, done)}
            for name, done in outcomes.items()
        ]
        compared = [ratios(outcomes, "paper", "grounded")] if "paper" in outcomes else []
        yield table(title, lines) + table("Ratios", compared)


def _sample(args: argparse.Namespace) -> list[Item]:
    items = load(args.data, "defacto", args.part)
    faulty = (i for i in items if i.correction and bad_words(i.summary, i.correction))
    right = (item for item in items if item.consistent)
    return interleave(shuffled(group, args.seed) for group in (faulty, right))[: args.n]


def _quality(items: Sequence[Item], outcomes: Sequence[Outcome]) -> dict[str, str]:
    mended, unchanged = [], []
    for item, outcome in zip(items, outcomes, strict=False):
        output = outcome.summary or item.summary
        if item.correction:
            mended.append(repaired(item.source, item.summary, item.correction, output))
        else:
            unchanged.append(outcome.summary == item.summary)
    return {
        "Faulty, repaired": f"{sum(mended)} of {len(mended)}",
        "Right, unchanged": f"{sum(unchanged)} of {len(unchanged)}",
    }
