"""Long sources: false alarms, time and memory as a summary's source is buried in other text."""

import argparse
import resource
import time

from c3e import check
from evals.data import Item, load
from evals.markdown import table
from evals.options import add_data_option, count
from evals.sampling import interleave, shuffled

SIZES = (5_000, 50_000, 500_000)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_option(parser)
    parser.add_argument("--n", type=count, default=12, help="consistent summaries (default: 12)")
    parser.add_argument("--model", metavar="SPEC", help="as for c3e")
    parser.add_argument("--checker", metavar="SPEC", help="as for c3e")


def run(args: argparse.Namespace) -> int:
    """Language models wrote these summaries, so they paraphrase and draw on several passages."""
    sets = (load(args.data, name, "reporting") for name in ("summedits", "ragtruth"))
    items = interleave(shuffled((i for i in s if i.consistent), 0) for s in sets)[: args.n]
    filler = list(dict.fromkeys(item.source for item in load(args.data, "defacto")))
    settings = {name: value for name in ("model", "checker") if (value := getattr(args, name))}
    for item in items[:1]:  # load the models before the clock starts
        check(item.source, item.summary, **settings)
    lines = []
    for size in (0, *SIZES):
        started = time.perf_counter()
        claims = [
            claim
            for item in items
            for claim in check(bury(item, filler, size), item.summary, **settings).claims
        ]
        seconds = (time.perf_counter() - started) / max(1, len(items))
        flagged = sum(claim.verdict != "supported" for claim in claims)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # kilobytes on Linux
        lines.append(
            {
                "Words": f"{size:,}" if size else "the source alone",
                "Right sentences flagged": f"{flagged} of {len(claims)}",
                "Seconds a summary": f"{seconds:.1f}",
                "Peak MB": f"{peak:,.0f}",
            }
        )
    print(table("Long sources", lines))
    return 0


def bury(item: Item, filler: list[str], size: int) -> str:
    """The item's source in the middle of unrelated articles, about `size` words in all."""
    articles: list[str] = []
    words = len(item.source.split())
    while words < size:
        articles.append(filler[len(articles) % len(filler)])
        words += len(articles[-1].split())
    articles.insert(len(articles) // 2, item.source)
    return "\n\n".join(articles)
