"""`python -m evals COMMAND`.

A command is a module with `add_arguments(parser)` and `run(args) -> int`, named in `COMMANDS`.
"""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from c3e.errors import InputError, ModelError

COMMANDS = {
    "check": "how well faulty summaries are told from consistent ones",
    "edit": "how well faulty drafts are repaired and correct ones left alone",
    "instruct": "how well instructions are followed, on extended FRANK",
    "compare": "run the paper's baselines, presets and ablations on the same cases",
    "report": "the tables and plots of what `compare` has run",
    "ratings": "export a blind rating sheet of those summaries, or read filled ones",
    "agreement": "how well the independent scorers agree with FRANK's human labels",
    "speed": "time and tokens, against peers and the ideal",
    "calibrate": "fit the local checker's weights on the tuning part",
    "long": "false alarms, time and memory on sources of up to 500,000 words",
    "table": "the tables of a run's file, finished or not",
    "failures": "the worst rows of a run's file",
    "upload": "send a run's file to LangSmith as a data set and an experiment",
    "download": "fetch the data sets from their publishers",
}


def parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m evals", description="Measure C3E.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"Command: {summary}.")
        if argv and argv[0] == name:  # the others' libraries take seconds to import
            module = import_module(f"evals.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(argv)


def main(argv: Sequence[str]) -> int:
    args = parse(argv)
    try:
        return int(args.run(args))
    except (InputError, ModelError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 3 if isinstance(error, ModelError) else 2
    except KeyboardInterrupt:
        print("stopped; run the same command to go on", file=sys.stderr)
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
