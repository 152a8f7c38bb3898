"""The tables of a study. Each compares its systems on the cases that all of them have run."""

from collections.abc import Sequence

from c3e.settings import MAX_ROUNDS
from evals.extended.constraints import KINDS
from evals.markdown import BLANK, cost, figure, table
from evals.measures.bootstrap import Sample
from evals.measures.content import ROUGES
from evals.scorers.panel import SCORERS
from evals.study.entries import DRAFT, HUMAN, SETS, Entry, paired
from evals.study.measures import Measures, count_graded, of_kind
from evals.study.systems import ABLATIONS, BASELINES, PRESETS

_COLUMNS = (
    *SCORERS,
    *ROUGES.values(),
    "BERTScore",
    "CAS",
    "Met",
    "Repaired",
    "Unchanged",
    "Edited",
)


def main_entries(name: str, entries: list[Entry]) -> list[Entry]:
    """The baselines and presets, on the model that the most systems have run on."""
    models = [entry.model for entry in entries]
    model = max(models, key=models.count)
    chosen = [e for e in entries if e.model == model and e.system in (*BASELINES, *PRESETS)]
    return paired(chosen, DRAFT, *([HUMAN] if name == SETS["edit"] else []))


def all_tables(name: str, entries: list[Entry], measures: Measures) -> str:
    main = main_entries(name, entries)
    text = _systems(f"{name}: main table", main, measures) + _by_kind(name, main)
    for preset in PRESETS:
        text += "".join(_by_round(name, e, measures) for e in main if e.system == preset)
        family = [entry for entry in entries if entry.system.startswith(preset)]
        for model in dict.fromkeys(e.model for e in family if e.system in ABLATIONS):
            ablations = paired([entry for entry in family if entry.model == model])
            text += _systems(f"{name}: ablations of {preset}", ablations, measures)
        if len(models := [entry for entry in family if entry.system == preset]) > 1:
            text += _systems(f"{name}: {preset} by model", paired(models, DRAFT), measures)
    return text


def _systems(title: str, entries: list[Entry], measures: Measures) -> str:
    lines = [
        {
            "System": entry.system,
            "Model": entry.model or BLANK,
            "n": str(len(entry.rows)),
            **_cells(measures.of(entry), _COLUMNS),
            **(cost(list(entry.rows.values())) if entry.ran else {}),
        }
        for entry in entries
    ]
    return table(title, lines)


def _by_round(name: str, entry: Entry, measures: Measures) -> str:
    lines = [
        {"Round": str(number), **_cells(measures.in_round(entry, number), _COLUMNS)}
        for number in range(MAX_ROUNDS + 1)
    ]
    return table(f"{name}: {entry.system} by round, n = {len(entry.rows)}", lines)


def _by_kind(name: str, entries: list[Entry]) -> str:
    lines = []
    for kind in KINDS:
        for entry in entries:
            if n := count_graded(entry, kind):
                cells = _cells(of_kind(entry, kind), _COLUMNS)
                lines.append({"Kind": kind, "System": entry.system, "n": str(n), **cells})
    judges = {row.grades.judge for e in entries for row in e.rows.values() if row.grades}
    note = f"Soft kinds are model-labelled, by {', '.join(sorted(judges))}.\n\n" if judges else ""
    return table(f"{name}: adherence by kind", lines) + note


def _cells(sample: Sample, columns: Sequence[str]) -> dict[str, str]:
    cells = {name: figure(sample.mean(name), percent=name != "CAS") for name in columns}
    return {name: cell for name, cell in cells.items() if cell != BLANK}
