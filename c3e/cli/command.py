"""Run a parsed command, and turn whatever stops it into one line and an exit status."""

import os
import signal
import sys
from argparse import Namespace
from typing import NoReturn

from c3e.cli.terminal import Terminal
from c3e.errors import C3EError, InputError

_INTERRUPTED = 130
_BROKEN_PIPE = 141


def run_command(arguments: Namespace) -> int:
    terminal = Terminal()

    def interrupt(*_: object) -> NoReturn:
        # Unwinding would wait for every model call in flight, and a batch is safe to kill.
        try:
            terminal.console.show_cursor()
            resume = "; run the same command to resume" if arguments.command == "batch" else ""
            os.write(2, f"\nc3e: interrupted{resume}\n".encode())
        finally:
            os._exit(_INTERRUPTED)

    previous = signal.signal(signal.SIGINT, interrupt)
    try:
        return _dispatch(arguments, terminal)
    except C3EError as error:
        terminal.problem(str(error))
        return 2 if isinstance(error, InputError) else 3
    except BrokenPipeError:
        # Python flushes standard output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        terminal.problem(
            f"unexpected {type(error).__name__}: {error}; set PYTHONDEVMODE=1 for a traceback"
        )
        return 3
    finally:
        signal.signal(signal.SIGINT, previous)


def _dispatch(arguments: Namespace, terminal: Terminal) -> int:
    if arguments.command == "batch":
        from c3e.cli.batch import run_batch

        return run_batch(arguments, terminal)
    from c3e.cli.single import run_single

    return run_single(arguments, terminal)
