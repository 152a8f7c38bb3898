"""The commands and their options. An option left out is None, and `Settings` fills it in."""

import argparse
from pathlib import Path
from typing import Any, NoReturn

_EXIT_STATUS = (
    "exit status: 0 passed; 1 failed or unverified; 2 bad input or settings; "
    "3 a model could not be used"
)
_SOURCE = "a text, Markdown, HTML, PDF, DOCX, VTT or SRT file, or - for standard input"
_MOST_CONCURRENCY = 256


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        from c3e.cli.terminal import escaped

        self.exit(2, f"c3e: {escaped(message)}; see {self.prog} --help\n")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import distributions

        print(
            "c3e", next((found.version for found in distributions(name="c3e")), "(not installed)")
        )
        parser.exit()


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="c3e",
        description="Summaries with every sentence traced to evidence and every instruction "
        "checked.",
        epilog=_EXIT_STATUS,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(
            name, help=purpose, description=purpose, epilog=_EXIT_STATUS, allow_abbrev=False
        )

    summarize = command("summarize", "write a checked summary, or repair a draft")
    summarize.add_argument("source", metavar="SOURCE", help=_SOURCE)
    summarize.add_argument("--draft", metavar="FILE", help="a summary to repair")
    check = command("check", "judge a summary and change nothing")
    check.add_argument("source", metavar="SOURCE", help=_SOURCE)
    check.add_argument("draft", metavar="SUMMARY", help="the file that holds the summary, or -")
    check.set_defaults(check_only=True)
    batch = command("batch", "summarise or check every row of a JSONL or CSV file")
    _add_batch_options(batch)
    for each in (summarize, check, batch):
        _add_shared_options(each)
    return parser


def _add_batch_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("input", type=Path, metavar="INPUT", help="rows of id, source, draft and instructions")
    add("output", type=Path, metavar="OUTPUT.jsonl", help="the results; run again to resume")
    add("--check", dest="check_only", action="store_true", help="only judge each row's draft")
    add("--concurrency", type=_concurrency, default=8, metavar="N", help="rows at once (default 8)")
    add("--server", metavar="URL", help="run on a LangGraph server; token in C3E_SERVER_TOKEN")
    for name in ("source", "draft", "id"):
        add(f"--{name}-column", metavar="NAME", help=f"the column or key to read as {name}")
    add("--csv", type=Path, metavar="FILE", help="also write a table for a spreadsheet")


def _add_shared_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "-i",
        "--instruction",
        dest="instructions",
        action="append",
        default=[],
        metavar="INSTRUCTION",
        help='such as "at most 60 words"; may be repeated',
    )
    add("--json", action="store_true", help="print the outcome as JSON")
    add("--report", type=Path, metavar="FILE.html", help="also write a page to read")

    add = parser.add_argument_group("models").add_argument
    add(
        "--model",
        metavar="SPEC",
        help="openai:NAME, ollama:NAME or local:NAME_OR_PATH "
        "(default: C3E_MODEL, or else a small embedded model)",
    )
    for role in ("controller", "critic", "editor"):
        add(f"--{role}-model", metavar="SPEC", help=f"another model for the {role.title()}")
    add(
        "--checker",
        metavar="SPEC",
        help="who judges facts: auto, llm or local:NAME_OR_PATH (default: C3E_CHECKER, or auto)",
    )
    add("--context-window", type=int, metavar="TOKENS", help="the chat model's window")
    add("--timeout", type=float, metavar="SECONDS", help="the wait for a model (default 300)")

    add = parser.add_argument_group("the loop").add_argument
    add(
        "--preset",
        choices=("grounded", "paper"),
        help="edit only flagged sentences (the default), or follow the paper's method",
    )
    add("--max-rounds", type=int, metavar="N", help="the most Editor passes, 0-5 (default 5)")
    add("--min-factuality", type=int, metavar="N", help="the score that passes, 1-5 (default 5)")
    add("--min-adherence", type=int, metavar="N", help="the score that passes, 1-5 (default 4)")
    add("--calibration", type=Path, metavar="FILE", help="scored examples for the paper preset")


def _concurrency(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= _MOST_CONCURRENCY):
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {_MOST_CONCURRENCY}")
    return int(text)
