"""Fetch the data sets from their publishers' repositories."""

import argparse
import sys
from pathlib import Path

import httpx

from c3e.errors import InputError
from evals.data import SETS, load
from evals.options import add_data_option, add_names_option

HOST = "https://raw.githubusercontent.com"

_DOMAINS = (
    "billsum ectsum news podcast qmsumm sales_call sales_email samsum scitldr shakespeare".split()
)
_FRANK = (
    "frank",
    "artidoro/frank/HEAD/data",
    ["benchmark_data.json", "human_annotations.json", "baseline_factuality_metrics_outputs.json"],
)
# For each set: its folder here, its folder there, and its files.
ORIGINS = {
    "cnndm": _FRANK,
    "xsum": _FRANK,
    "defacto": (
        "defacto",
        "microsoft/DeFacto/HEAD/data",
        ["train.jsonl", "val.jsonl", "test.jsonl"],
    ),
    "summedits": (
        "summedits",
        "salesforce/factualNLG/HEAD/data/summedits",
        [f"summedits_{domain}.json" for domain in _DOMAINS],
    ),
    "ragtruth": (
        "ragtruth",
        "ParticleMedia/RAGTruth/HEAD/dataset",
        ["response.jsonl", "source_info.jsonl"],
    ),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_option(parser)
    add_names_option(parser, "--sets", SETS)


def run(args: argparse.Namespace) -> int:
    with httpx.Client(follow_redirects=True, timeout=60) as client:
        for name in args.sets:
            folder, origin, files = ORIGINS[name]
            for file in files:
                if not (path := args.data / folder / file).exists():
                    _fetch(client, f"{HOST}/{origin}/{file}", path)
            print(f"{name}: {len(load(args.data, name)):,} summaries")
    return 0


def _fetch(client: httpx.Client, url: str, path: Path) -> None:
    print(f"fetching {url}", file=sys.stderr)
    try:
        content = client.get(url).raise_for_status().content
    except httpx.HTTPError as error:
        problem = (str(error) or type(error).__name__).splitlines()[0]
        raise InputError(
            f"cannot fetch {url}: {problem}; try again, or save it as {path}"
        ) from None
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f"{path.name}.part")
    unfinished.write_bytes(content)
    unfinished.replace(path)
