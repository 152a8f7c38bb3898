"""Run the paper's systems on the same cases, into a folder that `report` reads."""

import argparse
import re
import sys
from pathlib import Path

from c3e.settings import Settings
from evals import edit, instruct
from evals.extended.constraints import KINDS
from evals.extended.judge import Judge
from evals.options import (
    add_judge_option,
    add_model_options,
    add_names_option,
    add_sample_options,
    add_size_option,
)
from evals.records import Case, Experiment, Header, RunFile
from evals.runner import fill
from evals.study.systems import BASELINES, PRESETS, SYSTEMS, open_system
from evals.warm_up import load_chat_model, load_checker

_EXPERIMENTS: dict[str, Experiment] = {"frank": "instruct", "defacto": "edit"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("set", choices=list(_EXPERIMENTS), help="extended FRANK, or DeFacto")
    add_size_option(parser, 12, "summaries")
    add_names_option(parser, "--systems", SYSTEMS, default=(*BASELINES, *PRESETS))
    add_sample_options(parser, "reporting")
    add_model_options(parser)
    add_judge_option(parser)
    add("--out", type=Path, default=Path("runs/study"), metavar="FOLDER", help="%(default)s")


def run(args: argparse.Namespace) -> int:
    cases = _cases(args)[: args.n]
    settings = Settings(model=args.model, checker=args.checker)
    grade = Judge(args.judge, args.retry_errors).grade if args.judge else None
    shared = {
        "part": args.part,
        "seed": args.seed,
        **settings.model_dump(include={"model", "checker"}),
    }
    model = re.sub(r"[^\w.]+", "-", settings.model)
    # One system at a time: taking turns, each would find the last one's prompts in the cache.
    for name in args.systems:
        experiment = _EXPERIMENTS[args.set]
        header = Header(experiment=experiment, settings={"system": name, **shared})
        file = RunFile.resume(args.out / f"{args.set}_{name}_{model}.jsonl", header, cases)
        print(f"{name}, in {file.path}", file=sys.stderr)
        if any(case.key not in file.rows for case in cases):
            load_chat_model(settings)
            if name.startswith("grounded"):
                load_checker(settings)
        fill(file, cases, open_system(name, settings), args.retry_errors, grade)
    print(f"done; for the tables and plots, run: python -m evals report {args.out}")
    return 0


def _cases(args: argparse.Namespace) -> list[Case]:
    if args.set == "frank":
        return instruct.sample(args, instruct.SETS, args.n, KINDS)
    return edit.sample(args, ["defacto"], args.n, args.n)
