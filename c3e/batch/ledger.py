"""Which rows are done, and the output file that says so.

The output file is the only record, and is only appended to until the run ends. The index of
rows lives in a temporary SQLite database, so that memory does not grow with the batch.
"""

import hashlib
import json
import os
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock, Timeout

from c3e.batch.rows import Row
from c3e.errors import InputError

# Later releases must still resume these files: add keys, and never change what one means.
BATCH_VERSION = 1
_OPENING = b'{"c3e_batch": '
_SCHEMA = """
    CREATE TABLE inputs (key TEXT UNIQUE, place TEXT, content TEXT, row TEXT);
    CREATE TABLE outputs (key TEXT PRIMARY KEY, content TEXT, failed INTEGER, start INTEGER);
"""
_PENDING = """
    FROM inputs i WHERE NOT EXISTS (
        SELECT 1 FROM outputs o WHERE o.key = i.key AND o.content = i.content AND NOT o.failed
    )
"""
_CURRENT = """
    SELECT start FROM inputs i CROSS JOIN outputs o ON o.key = i.key AND o.content = i.content
    ORDER BY i.rowid
"""
_SUPERSEDED = "FROM outputs o JOIN inputs USING (key) WHERE NOT o.failed"
_OTHERS = "FROM outputs WHERE NOT failed AND key NOT IN (SELECT key FROM inputs)"


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]


@contextmanager
def open_ledger(path: Path, rows: Iterable[Row], settings: dict[str, Any]) -> Iterator["Ledger"]:
    """Index `rows` and whatever `path` already holds. A refusal leaves `path` as it was."""
    real = path.resolve()
    lock = Path(f"{real}.c3e-lock")
    try:
        with FileLock(lock, blocking=False), closing(sqlite3.connect("")) as index:
            try:
                yield Ledger(real, index, rows, settings)
            finally:
                # On Windows this fails, and filelock removes the file itself.
                with suppress(OSError):
                    lock.unlink()
    except Timeout:
        raise InputError(f"another batch is writing {path}; wait for it to end") from None
    except sqlite3.OperationalError as error:
        raise InputError(f"cannot index the batch: {error}; set TMPDIR to a roomy folder") from None


class Ledger:
    def __init__(
        self, path: Path, index: sqlite3.Connection, rows: Iterable[Row], settings: dict[str, Any]
    ) -> None:
        self.path = path
        self._index = index
        self._settings = settings
        index.executescript(_SCHEMA)
        for row in rows:
            self._note_input(row)
        if path.exists():
            with path.open("r+b") as file:
                self._read_earlier(file)
        self.total = self._count("FROM inputs")
        self.to_do = self._count(_PENDING)
        self.others = self._count(_OTHERS)
        if self.to_do == self.total and self._count(_SUPERSEDED) > 1:
            raise InputError(
                f"{path} holds results of other rows with the same ids; choose another output file"
            )

    def pending(self) -> Iterator[Row]:
        """The rows that are new, have changed, or ended in an error."""
        for (row,) in self._index.execute(f"SELECT row {_PENDING} ORDER BY i.rowid"):
            yield Row(*json.loads(row))

    def record(self, finished: Iterable[tuple[Row, dict[str, Any]]]) -> None:
        """Put each row's outcome on disk."""
        with self.path.open("ab") as file:
            for row, outcome in finished:
                resume = {"content": _content(row), "settings": self._settings}
                line = {"c3e_batch": BATCH_VERSION, "id": row.id, **outcome, "resume": resume}
                self._note_output(line, file.tell())
                # A lone surrogate becomes the escape that JSON has for it.
                text = json.dumps(line, ensure_ascii=False)
                file.write(text.encode(errors="backslashreplace") + b"\n")
            _sync(file)

    def results(self) -> Iterator[dict[str, Any]]:
        """The output row of each input row that has one, in the input's order."""
        with self.path.open("rb") as file:
            for (start,) in self._index.execute(_CURRENT):
                file.seek(start)
                yield json.loads(file.readline())

    def tidy(self) -> None:
        """Leave one row for each id, in the input's order, then results the input has dropped.

        Call it last: it moves the rows that the index points to.
        """
        fresh = self.path.with_name(f".{self.path.name}.c3e-new")
        try:
            with self.path.open("rb") as old, fresh.open("wb") as new:
                shutil.copymode(self.path, fresh)
                for query in (_CURRENT, f"SELECT start {_OTHERS} ORDER BY start"):
                    for (start,) in self._index.execute(query):
                        old.seek(start)
                        new.write(old.readline())
                _sync(new)
            fresh.replace(self.path)
        finally:
            fresh.unlink(missing_ok=True)

    def _note_input(self, row: Row) -> None:
        key = _key(row.id)
        try:
            self._index.execute(
                "INSERT INTO inputs VALUES (?, ?, ?, ?)",
                (key, row.place, _content(row), json.dumps(row)),
            )
        except sqlite3.IntegrityError:
            first = self._index.execute("SELECT place FROM inputs WHERE key = ?", (key,)).fetchone()
            raise InputError(
                f"duplicate id {row.id!r:.80} in {first[0]} and {row.place}; give each row its own"
            ) from None

    def _note_output(self, line: dict[str, Any], start: int) -> None:
        self._index.execute(
            "INSERT OR REPLACE INTO outputs VALUES (?, ?, ?, ?)",
            (_key(line["id"]), line["resume"]["content"], bool(line.get("error")), start),
        )

    def _read_earlier(self, file: BinaryIO) -> None:
        start = 0
        text = b"\n"
        for number, text in enumerate(file, 1):
            try:
                line = json.loads(text)
            except (ValueError, RecursionError):
                line = None
                is_ours = self._count("FROM outputs") or _OPENING.startswith(text[: len(_OPENING)])
                if is_ours and not text.endswith(b"\n"):
                    file.truncate(start)  # The line that a kill cut short.
                    return
            if text.strip():
                self._note_output(self._accept(line, number), start)
            start += len(text)
        if not text.endswith(b"\n"):
            file.write(b"\n")

    def _accept(self, line: Any, number: int) -> dict[str, Any]:
        match line:
            case {"c3e_batch": int(version)} if version > BATCH_VERSION:
                raise InputError(f"{self.path} was written by a later release; upgrade C3E")
            case {
                "c3e_batch": int(),
                "id": _,
                "resume": {"content": str(), "settings": dict(used)},
            }:
                # An error row will be redone, so a mistyped model does not bind the file.
                for name, value in () if line.get("error") else used.items():
                    if self._settings.get(name, value) != value:
                        raise InputError(
                            f"{self.path} was made under other settings ({name.replace('_', ' ')} "
                            f"was {value!r}); use the same ones, or another output file"
                        )
                return dict(line)
        raise InputError(
            f"line {number} of {self.path} was not written by c3e batch; choose another output "
            "file, or delete that line if it is damaged"
        )

    def _count(self, rows: str) -> int:
        return int(self._index.execute(f"SELECT count(*) {rows}").fetchone()[0])


def _key(name: object) -> str:
    """1 and "1" are one id, as they would be in a spreadsheet."""
    return json.dumps(str(name))


def _content(row: Row) -> str:
    return digest(row.request)


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())
