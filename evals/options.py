"""Command-line options that several commands share."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import get_args

from c3e.settings import Preset
from evals.data import PARTS
from evals.measures.bertscore import LAYERS

SETTINGS = ("model", "checker", "preset", "max_rounds")


def add_data_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, default=Path("data"), help="folder (default: data)")


def add_sample_options(parser: argparse.ArgumentParser, part: str) -> None:
    add_data_option(parser)
    parser.add_argument("--part", choices=PARTS, default=part, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=0, help="of the sample (default: 0)")


def add_model_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--model", metavar="SPEC", help="as for c3e")
    add("--checker", metavar="SPEC", help="as for c3e")
    add("--retry-errors", action="store_true", help="run again the rows that ended in an error")


def add_run_options(parser: argparse.ArgumentParser, sets: Sequence[str]) -> None:
    add_sample_options(parser, "tuning")
    add_names_option(parser, "--sets", sets)
    add_model_options(parser)
    add = parser.add_argument
    add("--preset", choices=get_args(Preset), help="as for c3e")
    add("--max-rounds", type=int, metavar="N", help="as for c3e")
    add("--out", type=Path, metavar="FILE.jsonl", help="default: runs/COMMAND.jsonl")


def add_judge_option(parser: argparse.ArgumentParser) -> None:
    text = "the model that grades focus, tone, perspective and style"
    parser.add_argument("--judge", metavar="SPEC", help=text)


def add_names_option(
    parser: argparse.ArgumentParser, flag: str, names: Sequence[str], default: Sequence[str] = ()
) -> None:
    parser.add_argument(
        flag,
        type=_some_of(names),
        default=list(default or names),
        metavar="A,B",
        help=f"some of {','.join(names)} (default: {','.join(default) or 'all'})",
    )


def add_bertscore_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--bertscore",
        nargs="?",
        choices=list(LAYERS),
        const=next(iter(LAYERS)),
        metavar="MODEL",
        help="add BERTScore (%(choices)s; default: the first)",
    )


def add_size_option(parser: argparse.ArgumentParser, default: int, of: str) -> None:
    parser.add_argument("--n", type=_size, default=default, help=f"{of} (default: {default})")


def count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError("give a whole number, 0 or more")
    return int(text)


def _size(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def _some_of(names: Sequence[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        chosen = {name.strip() for name in text.split(",")}
        if unknown := chosen - set(names):
            raise argparse.ArgumentTypeError(f"unknown {min(unknown)!r}; use {','.join(names)}")
        return [name for name in names if name in chosen]

    return parse
