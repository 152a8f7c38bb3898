"""Read the data sets in their publishers' layouts."""

import hashlib
import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from c3e.errors import InputError

SPLIT_SEED = 0
PARTS = ("tuning", "reporting", "test", "all")


class Item(BaseModel):
    """A summary that people have labelled."""

    set: str
    id: str
    source: str
    summary: str
    consistent: bool
    held_out: bool = False  # in its publisher's test split
    correction: str | None = None
    # FRANK only: the reference summary, the summariser, and the share of sentences without error.
    reference: str | None = None
    system: str | None = None
    human_score: float | None = None

    @property
    def part(self) -> str:
        if self.held_out:
            return "test"
        digest = hashlib.sha256(f"{SPLIT_SEED}:{self.source}".encode()).digest()
        return "tuning" if digest[0] % 2 == 0 else "reporting"


def load(folder: Path, name: str, part: str = "all") -> list[Item]:
    """One of `SETS`, in file order."""
    remedy = f"name the data folder with --data, or run `python -m evals download --data {folder}`"
    try:
        items = list(_LOADERS[name](folder))
    except OSError as error:
        raise InputError(f"cannot read {error.filename}: {error.strerror}; {remedy}") from None
    except (KeyError, TypeError, ValueError) as error:
        problem = f"{type(error).__name__}: {str(error).splitlines()[0][:80]}"
        raise InputError(f"{name} is not in its publisher's layout ({problem}); {remedy}") from None
    if not items:
        raise InputError(f"{folder} holds no {name} summaries; {remedy}")
    if chosen := [item for item in items if part in ("all", item.part)]:
        return chosen
    raise InputError(f"{name} has no summaries in the {part} part; choose another --part")


def stored_scores(folder: Path) -> dict[str, dict[str, Any]]:
    """What published metrics gave each FRANK summary, by its id."""
    rows = _json(folder / "frank/baseline_factuality_metrics_outputs.json")
    return {_frank_id(row): row for row in rows}


def _frank_id(row: dict[str, Any]) -> str:
    return f"{row['hash']}-{row['model_name']}"


def _frank(name: str, folder: Path) -> Iterator[Item]:
    labels = _json(folder / "frank/human_annotations.json")
    by_key = {(label["hash"], label["model_name"]): label for label in labels}
    for row in _json(folder / "frank/benchmark_data.json"):
        label = by_key[row["hash"], row["model_name"]]
        if (label["dataset"] == "cnndm") == (name == "cnndm"):  # FRANK calls XSum "bbc"
            yield Item(
                set=name,
                id=_frank_id(row),
                source=row["article"],
                summary=row["summary"],
                consistent=label["Factuality"] == 1,
                held_out=row.get("split") == "test",
                reference=row["reference"],
                system=row["model_name"],
                human_score=label["Factuality"],
            )


def _defacto(folder: Path) -> Iterator[Item]:
    for path in sorted((folder / "defacto").glob("*.jsonl")):
        for row in _jsonl(path):
            yield Item(
                set="defacto",
                id=f"{path.stem}-{row['doc_id']}",
                source=row["article"],
                summary=row["candidate"],
                consistent=not row["has_error"],
                held_out=path.stem == "test",
                correction=row["feedback"]["summary"] if row["has_error"] else None,
            )


def _summedits(folder: Path) -> Iterator[Item]:
    for path in sorted((folder / "summedits").glob("summedits_*.json")):
        for row in _json(path):
            yield Item(
                set="summedits",
                id=f"{path.stem.removeprefix('summedits_')}-{row['id']}",
                source=row["doc"],
                summary=row["summary"],
                consistent=row["label"] == 1,
                held_out=row.get("split") == "test",
                correction=None if row["label"] == 1 else row["original_summary"],
            )


def _ragtruth(folder: Path) -> Iterator[Item]:
    sources = {row["source_id"]: row for row in _jsonl(folder / "ragtruth/source_info.jsonl")}
    for row in _jsonl(folder / "ragtruth/response.jsonl"):
        source = sources[row["source_id"]]
        if source["task_type"] == "Summary" and row.get("quality", "good") == "good":
            yield Item(
                set="ragtruth",
                id=str(row["id"]),
                source=source["source_info"],
                summary=row["response"],
                consistent=not row["labels"],
                held_out=row.get("split") == "test",
                correction=_without(row["response"], row["labels"]) if row["labels"] else None,
            )


def _without(text: str, spans: list[dict[str, Any]]) -> str:
    """RAGTruth has no corrections, so the summary less its marked spans stands in for one."""
    marked = {index for span in spans for index in range(span["start"], span["end"])}
    return " ".join("".join(" " if i in marked else c for i, c in enumerate(text)).split())


def _json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _jsonl(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]


_LOADERS: dict[str, Callable[[Path], Iterator[Item]]] = {
    "cnndm": partial(_frank, "cnndm"),
    "xsum": partial(_frank, "xsum"),
    "defacto": _defacto,
    "summedits": _summedits,
    "ragtruth": _ragtruth,
}
SETS = tuple(_LOADERS)
