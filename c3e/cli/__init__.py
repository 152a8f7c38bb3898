"""The `c3e` command. Nothing heavy is imported until the arguments have been parsed."""

import io
import sys
from collections.abc import Sequence

from c3e.cli.arguments import build_parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = build_parser().parse_args(argv)

    try:
        from c3e.cli.command import run_command
    except KeyboardInterrupt:  # Too early for the command's own handler.
        return 130
    return run_command(arguments)
