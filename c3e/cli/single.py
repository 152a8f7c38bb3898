"""`c3e summarize` and `c3e check`."""

import sys
from argparse import Namespace

from c3e.cli.configure import check_outputs, read_settings, write_report
from c3e.cli.findings import show_findings
from c3e.cli.terminal import Terminal
from c3e.documents.load import load_document, read_document, reading
from c3e.errors import InputError, ModelError


def run_single(arguments: Namespace, terminal: Terminal) -> int:
    settings = read_settings(arguments)
    if arguments.source == arguments.draft == "-":
        raise InputError("only one text can come from standard input; put the other in a file")
    check_outputs([arguments.report], [arguments.source, arguments.draft, arguments.calibration])
    request = {
        "source": (source := _read(arguments.source, terminal)),
        "draft": None if arguments.draft is None else _read(arguments.draft, terminal),
        "instructions": arguments.instructions,
    }

    # Imported last, so that bad input is refused without the wait for LangGraph.
    from c3e.api import run_graph
    from c3e.graph.build import build_graph

    terminal.announce_tracing(settings.hide_text)
    try:
        result = run_graph(build_graph(settings), request, terminal.progress)
    except ModelError as error:
        if error.result is None:
            raise
        result = error.result
    try:
        show_findings(terminal, result)
        terminal.output(result.model_dump_json(indent=2) if arguments.json else result.summary)
    finally:
        if arguments.report:
            from c3e.report import render_result

            write_report(arguments.report, render_result(result, source))
    if result.error:
        raise ModelError(result.error)
    return 0 if result.status == "passed" else 1


def _read(name: str, terminal: Terminal) -> str:
    if name != "-":
        return load_document(name)
    if sys.stdin.isatty():
        terminal.say("Reading standard input; end it with Ctrl-D.", "dim")
    with reading("standard input"):
        return read_document(sys.stdin.buffer)
