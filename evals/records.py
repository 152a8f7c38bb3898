"""A run's file: a header line, then a line for each row. A later line replaces an earlier one."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from c3e.errors import InputError
from c3e.result import Result
from evals.data import Item
from evals.extended.constraints import Constraint

Experiment = Literal["check", "edit", "instruct"]


class Header(BaseModel):
    """What every row of a file has in common."""

    experiment: Experiment
    settings: dict[str, Any]


class Case(BaseModel):
    """One request to the graph. The graph sees `instructions` and never `constraints`."""

    item: Item
    with_draft: bool = True
    instructions: list[str] = []
    constraints: list[Constraint] = []

    @property
    def key(self) -> str:
        return f"{self.item.set}/{self.item.id}" + ("" if self.with_draft else "/no-draft")

    @property
    def request(self) -> dict[str, Any]:
        draft = self.item.summary if self.with_draft else None
        return {"source": self.item.source, "draft": draft, "instructions": self.instructions}


class Grades(BaseModel):
    """A judge's 1-5 grades by kind, for C3E's summary and for the data set's."""

    judge: str
    output: dict[str, int] = {}
    original: dict[str, int] = {}
    error: str | None = None


class Row(BaseModel):
    """A case with its result, or with the error that it ended in."""

    case: Case
    code: str  # a digest of the c3e package that ran it
    result: Result | None = None
    error: str | None = None
    before_error: Result | None = None  # the best that the system had when it failed
    grades: Grades | None = None

    @property
    def output(self) -> Result:
        assert self.result, "rows with an error are counted and never scored"
        return self.result

    @property
    def best(self) -> Result | None:
        return self.result or self.before_error

    @property
    def delivered(self) -> str:
        """The summary that a user is left with, even after an error."""
        return self.best.summary if self.best else self.case.item.summary


@dataclass
class RunFile:
    path: Path
    header: Header
    rows: dict[str, Row]

    @classmethod
    def read(cls, path: Path) -> "RunFile":
        """Safe while the run is going: a last line that is not whole is passed over."""
        try:
            first, *rest = path.read_bytes().split(b"\n")
            header = Header.model_validate_json(first)
            rows = [Row.model_validate_json(line) for line in rest[:-1]]
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}; name a run's file") from None
        except ValidationError:
            raise InputError(f"{path} is not a run's file, or is damaged; name another") from None
        return cls(path, header, {row.case.key: row for row in rows})

    @classmethod
    def resume(cls, path: Path, header: Header, cases: list[Case]) -> "RunFile":
        """Start the file, or go on with it if it was made in the same way."""
        if path.suffix != ".jsonl":
            raise InputError(f"{path} does not end in .jsonl; give another --out")
        old = cls.read(path) if path.exists() and path.stat().st_size else None
        if old is None:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(header.model_dump_json().encode() + b"\n")
            return cls(path, header, {})
        was, now = ({"command": h.experiment, **h.settings} for h in (old.header, header))
        if changed := [f"{k} {was.get(k)}, not {v}" for k, v in now.items() if was.get(k) != v]:
            raise InputError(f"{path} was made with {'; '.join(changed)}; give another --out")
        if any(case.key in old.rows and old.rows[case.key].case != case for case in cases):
            raise InputError(f"{path} was made from other data or instructions; give another --out")
        with path.open("r+b") as file:
            if whole := file.read().rfind(b"\n") + 1:
                file.truncate(whole)  # a kill can leave half a line
            else:
                file.write(b"\n")
        return old

    def add(self, row: Row) -> None:
        with self.path.open("ab") as file:
            file.write(row.model_dump_json().encode() + b"\n")
        self.rows[row.case.key] = row
