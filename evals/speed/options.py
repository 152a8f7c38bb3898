"""Options that several speed experiments share."""

import argparse
from pathlib import Path

from evals.data import PARTS


def add_size_option(parser: argparse.ArgumentParser, default: int, of: str) -> None:
    parser.add_argument("--n", type=_size, default=default, help=f"{of} (default: {default})")


def add_sample_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--data", type=Path, default=Path("data"), help="folder with DeFacto (default: data)")
    add("--part", choices=PARTS, default="reporting", help="default: reporting")
    add("--seed", type=int, default=0, help="of the sample (default: 0)")


def _size(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)
