"""The systems that are compared. Each ablation is a setting of the one graph."""

from functools import partial
from typing import Any

from c3e.api import run_graph
from c3e.graph.build import build_graph
from c3e.settings import Settings
from evals.runner import System
from evals.study.baselines import delete_entities, edit_span, post_edit

PRESETS = ("paper", "grounded")
BASELINES = ("compedit-style", "editorspan-style")
ABLATIONS: dict[str, dict[str, Any]] = {
    "paper-no-controller": {"use_controller": False},
    "paper-no-cot": {"chain_of_thought": False},
    "paper-single-pass": {"max_rounds": 1},
    "paper-critic-only": {"max_rounds": 0},
    "grounded-no-controller": {"use_controller": False},
    "grounded-single-pass": {"max_rounds": 1},
    "grounded-critic-only": {"max_rounds": 0},
}
SYSTEMS = (*BASELINES, *PRESETS, *ABLATIONS)


def open_system(name: str, settings: Settings) -> System:
    if name == "compedit-style":
        return partial(post_edit, delete_entities, settings.model_copy(update={"max_rounds": 1}))
    if name == "editorspan-style":
        return partial(post_edit, edit_span, settings)
    preset = name.partition("-")[0]
    return partial(run_graph, build_graph(settings, preset=preset, **ABLATIONS.get(name, {})))
