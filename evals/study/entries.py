"""A study's folder, as one entry for each system and model."""

from dataclasses import dataclass
from pathlib import Path

from c3e.errors import InputError
from evals.records import Row, RunFile
from evals.study.systems import SYSTEMS

DRAFT, HUMAN = "unedited draft", "human edit"
SETS = {"instruct": "Extended FRANK", "edit": "DeFacto"}


@dataclass(frozen=True)
class Entry:
    system: str
    model: str
    rows: dict[str, Row]

    def summary(self, row: Row) -> str:
        item = row.case.item
        if self.system == HUMAN:
            return item.correction or item.summary
        return item.summary if self.system == DRAFT else row.delivered

    @property
    def ran(self) -> bool:
        return self.system not in (DRAFT, HUMAN)


def read_study(folder: Path) -> dict[str, list[Entry]]:
    """The entries of each data set, in the order of `SYSTEMS`."""
    files = [RunFile.read(path) for path in sorted(folder.glob("*.jsonl"))]
    files = [file for file in files if file.rows and file.header.settings.get("system") in SYSTEMS]
    if not files:
        raise InputError(f"{folder} holds no rows from `compare`; run that first")
    study: dict[str, list[Entry]] = {}
    for file in sorted(files, key=lambda file: SYSTEMS.index(file.header.settings["system"])):
        entry = Entry(file.header.settings["system"], file.header.settings["model"], file.rows)
        study.setdefault(SETS[file.header.experiment], []).append(entry)
    return study


def paired(entries: list[Entry], *given: str) -> list[Entry]:
    """Cut to the cases that all have run, after `given`: entries for the data set's own texts."""
    if not entries:
        return []
    keys = [key for key in entries[0].rows if all(key in entry.rows for entry in entries)]
    cut = [Entry(e.system, e.model, {key: e.rows[key] for key in keys}) for e in entries]
    return [*(Entry(name, "", cut[0].rows) for name in given), *cut] if keys else []
