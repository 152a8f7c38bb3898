"""A batch's progress: a bar on a screen, and a line now and then in a log."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.progress import BarColumn, Progress, TextColumn

from c3e.cli.terminal import Terminal

_SECONDS_BETWEEN_LINES = 10


@contextmanager
def meter(terminal: Terminal, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the number of rows that have just finished."""
    on_screen = terminal.console.is_interactive
    columns = (BarColumn(), TextColumn("{task.description}"))
    started = time.monotonic()
    next_line = started
    done = 0
    with Progress(*columns, console=terminal.console, transient=True, disable=not on_screen) as bar:
        task = bar.add_task(f"0/{total:,} rows", total=total)

        def advance(rows: int) -> None:
            nonlocal done, next_line
            done += rows
            if not rows:
                return
            now = time.monotonic()
            left = timedelta(seconds=round((now - started) / done * (total - done)))
            line = f"{done:,}/{total:,} rows, about {left} left"
            bar.update(task, completed=done, description=line)
            if not on_screen and (now >= next_line or done == total):
                terminal.say(line)
                next_line = now + _SECONDS_BETWEEN_LINES

        yield advance
