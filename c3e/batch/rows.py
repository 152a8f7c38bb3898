"""Read a batch's rows from JSONL or CSV, one at a time."""

import csv
import json
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from c3e.documents.decode import open_text
from c3e.documents.load import reading
from c3e.errors import InputError
from c3e.limits import MAX_FILE_BYTES

FIELDS = ("id", "source", "draft", "instructions")
_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 50
_NOT_AN_ID = (bool, list, dict)


class Row(NamedTuple):
    """A request for the graph, or the `problem` that keeps this row from being one."""

    id: str | int | float
    place: str
    request: dict[str, Any]
    problem: str | None = None


class RowReader:
    """`columns` maps a field to the name that the file has for it, where that differs."""

    def __init__(
        self, path: Path, columns: Mapping[str, str], *, need_drafts: bool = False
    ) -> None:
        self.path = path
        self.names = {field: columns.get(field, field) for field in FIELDS}
        self.required = {"source", *columns, *(["draft"] if need_drafts else [])}
        self.found: set[str] = set()
        self._seen: dict[str, None] = {}

    def __iter__(self) -> Iterator[Row]:
        with reading(self.path), self.path.open("rb") as raw:
            if raw.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
                raise InputError("it is a workbook or an archive; save the sheet as CSV UTF-8")
            raw.seek(0)
            with open_text(raw) as file:
                opening = file.read(1000).lstrip()
                file.seek(0)
                if re.match(r"\[\s*\{|\{\s*\n", opening):
                    raise InputError("it is one JSON document; write one object on each line")
                is_jsonl = opening[:1] == "{" or self.path.suffix.lower() in (".jsonl", ".ndjson")
                count = 0
                for row in self._jsonl(file) if is_jsonl else self._csv(file) if opening else ():
                    count += 1
                    yield row
            if not count:
                raise InputError("it has no rows; check that it is the right file")
            self._require_columns()

    def _jsonl(self, file: TextIO) -> Iterator[Row]:
        for number, line in enumerate(file, 1):
            if not line.strip():
                continue
            place = f"line {number}"
            try:
                record = json.loads(line.lstrip("\ufeff"))
            except (ValueError, RecursionError):
                record = None
            if isinstance(record, dict):
                keys = list(record)
                positions = self._locate(keys)
                yield _row(place, {field: record[keys[at]] for field, at in positions.items()})
            else:
                yield Row(place, place, {}, "not a JSON object; write one object on each line")

    def _csv(self, file: TextIO) -> Iterator[Row]:
        csv.field_size_limit(MAX_FILE_BYTES)
        delimiter, number, header = self._find_header(file)
        positions = self._locate(header)
        self._require_columns()
        width = max(at for at, name in enumerate(header, 1) if name.strip())
        file.seek(0)
        records = _records(file, delimiter, strict=True)
        try:
            for cells in islice(records, number, None):
                number += 1
                place = f"row {number}"
                if cells == header or not any(cell.strip() for cell in cells):
                    continue
                padded = cells + [""] * width
                values: dict[str, Any] = {
                    field: padded[at].replace("\0", "").strip() for field, at in positions.items()
                }
                values["instructions"] = _instructions_in(values.get("instructions", ""))
                row = _row(place, values)
                if len(header) == width and any(cell.strip() for cell in cells[width:]):
                    row = row._replace(
                        problem=f"more cells than the header; quote text that holds {delimiter!r}"
                    )
                yield row
        except csv.Error:
            raise InputError(
                f"row {number + 1} has a stray or unclosed quotation mark; export the sheet again"
            ) from None

    def _find_header(self, file: TextIO) -> tuple[str, int, list[str]]:
        """The early row that names the source, as titles may precede it; else the likeliest."""
        early = []
        for delimiter in _DELIMITERS:
            file.seek(0)
            for number, cells in enumerate(islice(_records(file, delimiter), _HEADER_WITHIN), 1):
                named = sum(_key(name) in map(_key, cells) for name in self.names.values())
                is_header = _key(self.names["source"]) in map(_key, cells)
                looks_like_one = all(len(cell) < 60 for cell in cells)
                width = sum(bool(cell.strip()) for cell in cells) if looks_like_one else 0
                rank = (is_header, named, 0 if is_header else width, -number)
                early.append((rank, delimiter, number, cells if is_header or width else []))
        _, delimiter, number, header = max(early, key=lambda candidate: candidate[0])
        return delimiter, number, header

    def _locate(self, header: list[str]) -> dict[str, int]:
        """Where each field is. Case and spacing count only to tell two columns apart."""
        if len(self._seen) < 20:
            self._seen.update(dict.fromkeys(filter(None, header[:20])))
        positions = {}
        for field, name in self.names.items():
            matches = [at for at, given in enumerate(header) if given == name] or [
                at for at, given in enumerate(header) if _key(given) == _key(name)
            ]
            if len(matches) > 1:
                raise InputError(f"it has two columns named {name!r}; rename one")
            if matches:
                positions[field] = matches[0]
        self.found.update(positions)
        return positions

    def _require_columns(self) -> None:
        for field in ("source", "draft", "id"):
            if field in self.required and field not in self.found:
                has = f" (it has {', '.join(map(repr, self._seen))})" if self._seen else ""
                raise InputError(
                    f"it has no column {self.names[field]!r}{has}; name one with --{field}-column"
                )


def _records(file: TextIO, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _key(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name).strip().casefold()


def _instructions_in(cell: str) -> Any:
    """A cell holds one instruction a line, or a JSON list."""
    try:
        listed = json.loads(cell)
    except (ValueError, RecursionError):
        listed = None
    return listed if isinstance(listed, list) else [x for x in cell.split("\n") if x.strip()]


def _row(place: str, values: Mapping[str, Any]) -> Row:
    name, source, draft, instructions = (values.get(field) for field in FIELDS)
    if isinstance(name, _NOT_AN_ID):
        return Row(place, place, {}, "id must be text or a number")
    if name is None or not str(name).strip():
        name = place
    if not isinstance(source, str) or not source.strip():
        return Row(
            name, place, {}, "source is missing, empty or not text; give the document's text"
        )
    if not isinstance(draft, str | None):
        return Row(name, place, {}, "draft is not text; give the summary's text, or leave it out")
    if not isinstance(instructions, list):
        instructions = [instructions] if instructions else []
    draft = draft if draft and draft.strip() else None
    return Row(name, place, {"source": source, "draft": draft, "instructions": instructions})
