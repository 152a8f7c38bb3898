"""Everything that is printed goes through here, so that users' text stays text."""

import re
import sys
from typing import Any

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from c3e.errors import InputError
from c3e.text.words import one_line

# Control characters but tab and line feed, and the marks that reorder text on screen.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def escaped(text: str) -> str:
    """`text` with each character that a terminal would obey spelt out, as JSON spells it."""
    return _ACTIVE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


class Terminal:
    """Findings and progress on standard error; the product on standard output."""

    def __init__(self) -> None:
        self.console = Console(stderr=True, markup=False, highlight=False, emoji=False)

    def say(self, text: str = "", style: str = "", *, label: str = "", indent: int = 0) -> None:
        """One line. `style` colours the label if there is one, or else the text."""
        body = escaped(one_line(text))
        line = Text.assemble((label, style), " ", body) if label else Text(body, style)
        if indent and self.console.is_terminal:
            self.console.print(Padding(line, (0, 0, 0, indent), expand=False))
        else:
            self.console.print(Text(" " * indent) + line, soft_wrap=True)

    def problem(self, message: str) -> None:
        self.say(message, "bold red", label="c3e:")

    def output(self, text: str) -> None:
        """Exact in a pipe or a file; escaped on a screen."""
        shown = escaped(text) if sys.stdout.isatty() else text
        try:
            print(shown, end="" if shown.endswith("\n") else "\n", flush=True)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise InputError(
                f"cannot write to standard output: {error.strerror}; send it elsewhere"
            ) from None

    def progress(self, event: dict[str, Any]) -> None:
        self.say(f"{event['role'].title()}: {event['message']}", "dim")

    def announce_tracing(self, hide_text: bool) -> None:
        from langsmith.utils import tracing_is_enabled

        if tracing_is_enabled():
            text = "with text hidden" if hide_text else "so your text is sent to its endpoint"
            self.say(f"LangSmith tracing is on, {text}.", "yellow")
