"""A batch's results as a CSV file that is safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

COLUMNS = (
    "id status factuality adherence summary flagged_sentences unmet_instructions warnings "
    "input_tokens output_tokens error"
).split()
_FORMULA_MARKS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def status_of(row: dict[str, Any]) -> str:
    return "error" if row.get("error") else str(row["status"])


def write_table(path: Path, rows: Iterable[dict[str, Any]]) -> None:
    write_sheet(path, COLUMNS, map(_cells, rows))


def write_sheet(path: Path, columns: Sequence[str], rows: Iterable[dict[str, Any]]) -> None:
    # Without the byte-order mark, Excel reads UTF-8 in the system's code page.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(columns)
        writer.writerows([_as_text(row.get(column)) for column in columns] for row in rows)


def _cells(row: dict[str, Any]) -> dict[str, Any]:
    claims = [c for c in row.get("claims", ()) if c["verdict"] != "supported"]
    controls = [c for c in row.get("controls", ()) if not c["met"]]
    return {
        **row,
        **row.get("usage", {}),
        "status": status_of(row),
        "flagged_sentences": "\n".join(
            f"[{claim['verdict']}] {claim['text']} ({claim['reason']})" for claim in claims
        ),
        "unmet_instructions": "\n".join(f"{c['instruction']} ({c['detail']})" for c in controls),
        "warnings": "\n".join(row.get("warnings", ())),
    }


def _as_text(cell: Any) -> Any:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    if isinstance(cell, str) and (cell.lstrip().startswith(_FORMULA_MARKS) or cell[:1].isspace()):
        return f"'{cell}"
    return cell
