"""`c3e batch`."""

import gc
import json
import sys
from argparse import Namespace
from collections import Counter
from pathlib import Path
from typing import Any

from c3e.batch.ledger import Ledger, digest, open_ledger
from c3e.batch.rows import RowReader
from c3e.batch.runners import ServerRunner, local_runner
from c3e.batch.table import status_of, write_table
from c3e.batch.workers import Runner, run_rows
from c3e.cli.configure import (
    check_outputs,
    given_settings,
    option_for,
    read_settings,
    write_report,
    writing,
)
from c3e.cli.findings import describe_usage
from c3e.cli.meter import meter
from c3e.cli.terminal import Terminal
from c3e.errors import AccessError, InputError
from c3e.result import Result, Usage
from c3e.settings import Settings

_STATUSES = ("passed", "failed", "unverified", "error")
_ERRORS_SHOWN = 20
# A run on a server is many model calls, and may wait in its queue first.
_SERVER_TIMEOUT = 3600


def run_batch(arguments: Namespace, terminal: Terminal) -> int:
    settings = read_settings(arguments)
    if str(arguments.input) == "-":
        raise InputError("a batch cannot resume from standard input; save the rows to a file")
    check_outputs(
        [arguments.output, arguments.csv, arguments.report],
        [arguments.input, arguments.calibration],
    )
    named = {field: getattr(arguments, f"{field}_column") for field in ("id", "source", "draft")}
    columns = {field: name for field, name in named.items() if name}
    reader = RowReader(arguments.input, columns, need_drafts=settings.check_only)
    quality = _quality(arguments, settings)
    with writing(arguments.output), open_ledger(arguments.output, reader, quality) as ledger:
        _introduce(terminal, reader, ledger)
        if ledger.to_do:
            run = _runner(arguments, settings)
            terminal.announce_tracing(settings.hide_text)
            _favour_throughput()
            _work(terminal, ledger, run, arguments.concurrency)
        try:
            _export(ledger, arguments.csv, arguments.report)
            return _conclude(terminal, ledger, arguments.json)
        finally:
            ledger.tidy()


def _runner(arguments: Namespace, settings: Settings) -> Runner:
    run: Runner
    if arguments.server:
        context = _context(arguments, settings)
        if unused := given_settings(arguments).keys() - {*context, "timeout"}:
            option = option_for(min(unused))
            raise InputError(f"{option} is the server's to set; leave it out with --server")
        run = ServerRunner(arguments.server, context, arguments.timeout or _SERVER_TIMEOUT)
    else:
        run = local_runner(settings, arguments.instructions)

    def with_instructions(request: dict[str, Any]) -> Result:
        return run({**request, "instructions": request["instructions"] + arguments.instructions})

    return with_instructions


def _context(arguments: Namespace, settings: Settings) -> dict[str, Any]:
    return settings.options | ({"model": arguments.model} if arguments.model else {})


def _quality(arguments: Namespace, settings: Settings) -> dict[str, Any]:
    """What all the results in one file must have in common."""
    server = (arguments.model or "the server's") if arguments.server else None
    examples = [example.model_dump() for example in settings.calibration or ()]
    return {
        **settings.options,
        "controller_model": server or settings.model_for("controller"),
        "critic_model": server or settings.model_for("critic"),
        "editor_model": server or settings.model_for("editor"),
        "checker": "the server's" if server else settings.checker,
        "calibration": digest(examples) if examples else None,
        "instructions": arguments.instructions,
    }


def _introduce(terminal: Terminal, reader: RowReader, ledger: Ledger) -> None:
    earlier = ledger.total - ledger.to_do
    terminal.say(f"Rows: {ledger.total:,}; already done: {earlier:,}; to do: {ledger.to_do:,}.")
    if "id" not in reader.found:
        terminal.say("No id column, so rows are named by position; see --id-column.", "yellow")
    if "draft" not in reader.found:
        terminal.say("No draft column, so every summary is written anew; see --draft-column.")
    if ledger.others:
        terminal.say(f"Earlier results not in this input, kept at the end: {ledger.others:,}.")


def _favour_throughput() -> None:
    """Every row waits while Python scans the imported modules for garbage or changes threads."""
    gc.freeze()
    gc.set_threshold(50_000)
    sys.setswitchinterval(0.05)


def _work(terminal: Terminal, ledger: Ledger, run: Runner, concurrency: int) -> None:
    errors = 0
    try:
        with meter(terminal, ledger.to_do) as advance:
            for finished in run_rows(ledger.pending(), run, concurrency):
                ledger.record(finished)
                for row, outcome in finished:
                    if outcome["error"] and (errors := errors + 1) <= _ERRORS_SHOWN:
                        terminal.say(f"{row.place}, id {row.id!r}: {outcome['error']}", "red")
                advance(len(finished))
    except AccessError as error:
        raise AccessError(f"{error} (stopped; the same command resumes)") from None


def _export(ledger: Ledger, table: Path | None, report: Path | None) -> None:
    if table:
        with writing(table):
            write_table(table, ledger.results())
    if report:
        from c3e.report import render_batch

        write_report(report, render_batch(ledger.results()))


def _conclude(terminal: Terminal, ledger: Ledger, as_json: bool) -> int:
    """Counts cover the whole input, including rows done by earlier runs."""
    counts = Counter(dict.fromkeys(_STATUSES, 0))
    usage = Usage()
    exit_status = 0
    for row in ledger.results():
        status = status_of(row)
        counts[status] += 1
        usage += Usage(**row.get("usage", {}))
        error = {"input": 2, "model": 3}.get(row.get("error_kind", ""), 0)
        exit_status = max(exit_status, error, int(status != "passed"))
    terminal.say(", ".join(f"{count:,} {status}" for status, count in counts.items()), "bold")
    terminal.say(f"Cost: {describe_usage(usage)}", "dim")
    if counts["error"]:
        terminal.say("Each error is in its output row. The same command tries those rows again.")
    if as_json:
        terminal.output(json.dumps({"rows": ledger.total, **counts, "usage": usage.model_dump()}))
    return exit_status
