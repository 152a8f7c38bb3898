"""A study's three plots: by round, by kind, and quality against cost."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from c3e.settings import MAX_ROUNDS
from evals.extended.constraints import KINDS
from evals.measures.bootstrap import Values, interval, mean
from evals.scorers.panel import CLAUSES, SCORERS
from evals.study.entries import DRAFT, HUMAN, SETS, Entry
from evals.study.measures import Measures, count_graded, of_kind
from evals.study.systems import BASELINES, PRESETS

_COLOURS = dict(
    zip(
        (DRAFT, HUMAN, *BASELINES, *PRESETS),
        ("#777777", "#000000", "#cc79a7", "#009e73", "#d55e00", "#0072b2"),
        strict=True,
    )
)


def draw(study: Mapping[str, list[Entry]], measures: Measures, folder: Path) -> None:
    """`study` holds the entries of each data set's main table."""
    figures = {
        "by-round": _by_round(study, measures),
        "quality-cost": _against_cost(study, measures),
    }
    if frank := study.get(SETS["instruct"]):
        figures["by-kind"] = _by_kind(frank)
    for name, figure in figures.items():
        named = {
            label: mark
            for axes in figure.axes
            for mark, label in zip(*axes.get_legend_handles_labels(), strict=True)
        }
        figure.legend(named.values(), named, loc="outside lower center", ncols=6, frameon=False)
        figure.savefig(folder / f"{name}.png", dpi=110)


def _by_round(study: Mapping[str, list[Entry]], measures: Measures) -> Figure:
    figure, grid = _grid(len(study), len(SCORERS))
    rounds = range(MAX_ROUNDS + 1)
    for row, (name, entries) in zip(grid, study.items(), strict=True):
        for axes, scorer in zip(row, SCORERS, strict=True):
            axes.set(title=f"{_title(name, entries)}: {scorer}", xlabel="Round", ylim=(0, 100))
            for entry in entries:
                style = {"color": _COLOURS[entry.system], "label": entry.system}
                if entry.system == DRAFT:
                    axes.axhline(100 * measures.of(entry).mean(scorer)[0], linestyle=":", **style)
                elif entry.system in PRESETS:
                    value, low, high = np.transpose(
                        [_bounded(measures.in_round(entry, n).mean(scorer)) for n in rounds]
                    )
                    axes.plot(rounds, value, marker="o", **style)
                    axes.fill_between(rounds, low, high, color=style["color"], alpha=0.12)
    return figure


def _by_kind(entries: list[Entry]) -> Figure:
    figure, ((axes,),) = _grid(1, 1)
    width = 0.8 / len(entries)
    for place, entry in enumerate(entries):
        scores = [of_kind(entry, kind).mean("CAS")[0] for kind in KINDS]
        places = np.arange(len(KINDS)) - 0.4 + width * (place + 0.5)
        axes.bar(places, scores, width, color=_COLOURS[entry.system], label=entry.system)
    axes.set(title=_title(SETS["instruct"], entries), ylabel="Control Adherence Score", ylim=(0, 5))
    labels = [f"{kind}, n = {count_graded(entries[0], kind)}" for kind in KINDS]
    axes.set_xticks(range(len(KINDS)), labels)
    axes.set_xlim(-0.5, len(KINDS) - 0.5)
    return figure


def _against_cost(study: Mapping[str, list[Entry]], measures: Measures) -> Figure:
    figure, (row,) = _grid(1, len(study))
    for axes, (name, entries) in zip(row, study.items(), strict=True):
        axes.set(
            title=_title(name, entries), xlabel="Seconds a summary", ylabel=CLAUSES, ylim=(0, 100)
        )
        for entry in entries:
            style = {"color": _COLOURS[entry.system], "label": entry.system}
            value, low, high = _bounded(measures.of(entry).mean(CLAUSES))
            if entry.ran:
                seconds = mean(
                    np.array([r.best.usage.seconds for r in entry.rows.values() if r.best])
                )
                axes.plot(seconds, value, "o", **style)
                axes.vlines(seconds, low, high, color=style["color"])
            else:
                axes.axhline(value, linestyle=":", **style)
    return figure


def _grid(rows: int, columns: int) -> tuple[Figure, Any]:
    figure = Figure(figsize=(10, 0.8 + 2.7 * rows), layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False)


def _title(name: str, entries: list[Entry]) -> str:
    return f"{name}, n = {len(entries[0].rows)}"


def _bounded(estimate: Values) -> Values:
    """The value and its interval, as percentages."""
    bounds = interval(estimate) or (np.nan, np.nan)
    return np.array([100 * value for value in (estimate[0], *bounds)])
