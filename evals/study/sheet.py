"""The blind rating sheet: a row for each different summary of a case, with no system named."""

import csv
import hashlib
import re
from collections.abc import Iterable
from pathlib import Path

from c3e.batch.table import write_sheet
from c3e.documents.decode import open_text
from c3e.documents.load import reading
from c3e.errors import InputError
from evals.records import Row
from evals.study.entries import Entry

SCALES = ("factuality", "adherence")
_COLUMNS = ("id", "source", "instructions", "summary", *SCALES)

# By scale, then by the id of a summary.
Ratings = dict[str, dict[str, int]]


def summary_id(entry: Entry, row: Row) -> str:
    """The letter keeps a spreadsheet from reading it as a number."""
    return "s" + hashlib.sha256(f"{row.case.key} {entry.summary(row)}".encode()).hexdigest()[:10]


def export(entries: Iterable[Entry], path: Path) -> int:
    """A case's summaries stand together, in the order of their hashes."""
    rows = {
        (key, summary_id(entry, row)): {
            "id": summary_id(entry, row),
            "source": row.case.item.source,
            "instructions": "\n".join(row.case.instructions),
            "summary": entry.summary(row),
        }
        for entry in entries
        for key, row in entry.rows.items()
    }
    write_sheet(path, _COLUMNS, (rows[place] for place in sorted(rows)))
    return len(rows)


def read(path: Path, ids: set[str]) -> Ratings:
    """An empty cell is no rating."""
    ratings: Ratings = {scale: {} for scale in SCALES}
    with reading(path), path.open("rb") as raw, open_text(raw) as file:
        header = next((line.lower() for line in file if SCALES[0] in line.lower()), "")
        delimiter = max(",;\t", key=header.count)
        names = [
            name.strip()
            for name in next(csv.reader([header], delimiter=delimiter, skipinitialspace=True))
        ]
        if missing := [name for name in ("id", *SCALES) if name not in names]:
            raise InputError(f"it has no column {missing[0]!r}; fill in an exported sheet")
        for row in csv.DictReader(
            file, names, restval="", delimiter=delimiter, skipinitialspace=True
        ):
            name = row["id"].strip()
            for scale in SCALES:
                if not (cell := row[scale].strip()):
                    continue
                if name not in ids:
                    raise InputError(f"{name!r} is no summary of this study; name its own folder")
                if not re.fullmatch(r"[1-5](?:[.,]0+)?", cell):
                    raise InputError(f"{scale} of {name} is {cell!r}; give a whole number, 1 to 5")
                if ratings[scale].setdefault(name, int(cell[0])) != int(cell[0]):
                    raise InputError(f"{name} has two ratings of {scale}; keep one")
        if not any(ratings.values()):
            raise InputError("it holds no ratings; fill it in first")
    return ratings
