"""`c3e batch --check` on a scripted model, against the ideal calls a second.

The ideal is concurrency over latency. One call a row leaves the least waiting to hide work behind.
"""

import argparse
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from c3e.errors import InputError
from evals.data import load
from evals.markdown import table
from evals.options import add_sample_options, add_size_option
from evals.sampling import shuffled
from evals.speed.agreeable import agreeable_model, batch_files
from evals.speed.processes import C3E, timed

LATENCY = 0.5
CONCURRENCY = 32


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_sample_options(parser, "reporting")
    add_size_option(parser, 1920, "rows")


def tables(args: argparse.Namespace) -> Iterator[str]:
    items = shuffled((i for i in load(args.data, "defacto", args.part) if i.consistent), args.seed)
    requests = ({"source": i.source, "draft": i.summary} for i in islice(cycle(items), args.n))
    with TemporaryDirectory() as folder, agreeable_model(LATENCY) as server:
        files = batch_files(Path(folder), requests)
        whole = timed(*C3E, "batch", *files, "--check", f"--concurrency={CONCURRENCY}").seconds
    if not (calls := len(server.arrivals)):
        raise InputError("no row needed the model; give a larger --n")
    working = max(server.arrivals) + LATENCY - min(server.arrivals)
    lines = [
        {
            "Timed": name,
            "Calls": str(calls),
            "Seconds": f"{seconds:.1f}",
            "Calls a second": f"{calls / seconds:.1f}",
            "Of the ideal": f"{calls / seconds / (CONCURRENCY / LATENCY):.1%}",
        }
        for name, seconds in (("The whole command", whole), ("First call to last reply", working))
    ]
    yield table(f"Batch of {args.n} rows, {LATENCY} s a call, concurrency {CONCURRENCY}", lines)
