"""The page for a batch: totals of every row, and the worst rows in full."""

import heapq
from collections.abc import Iterable, Iterator
from typing import Any

from c3e.batch.table import status_of
from c3e.report.page import render
from c3e.result import Result, Usage

MOST_LISTED = 500
_WORST_FIRST = ("error", "failed", "unverified", "passed")


def render_batch(rows: Iterable[dict[str, Any]]) -> str:
    """Reads `rows`, the lines of a batch's output, once, and holds only those that it lists."""
    counts = dict.fromkeys(_WORST_FIRST, 0)
    spent = Usage().model_dump()

    def counted() -> Iterator[dict[str, Any]]:
        for row in rows:
            counts[status_of(row)] += 1
            for name, amount in row.get("usage", {}).items():
                spent[name] += amount
            yield row

    listed = [
        {
            "id": row["id"],
            "status": status_of(row),
            "error": row.get("error"),
            "result": Result.model_validate(row) if "summary" in row else None,
        }
        for row in heapq.nsmallest(MOST_LISTED, counted(), key=_rank)
    ]
    total = sum(counts.values())
    return render("batch.html", rows=listed, counts=counts, total=total, usage=Usage(**spent))


def _rank(row: dict[str, Any]) -> tuple[int, int, int]:
    """By status, then by the lower score, then by how much is flagged."""
    score = min(row.get("factuality") or 5, row.get("adherence") or 5)
    flags = sum(claim["verdict"] != "supported" for claim in row.get("claims", ()))
    flags += sum(not control["met"] for control in row.get("controls", ()))
    return _WORST_FIRST.index(status_of(row)), score, -flags
