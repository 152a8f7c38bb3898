"""Load models before a clock starts."""

from c3e.api import check
from c3e.facts.local_checker import SECOND_CHECKER
from c3e.models.entailment import open_entailment
from c3e.models.registry import open_backend
from c3e.models.request import Request
from c3e.settings import Settings
from evals.data import Item

# Reworded, so that a checker has to load its model to judge it.
WARM_UP = Item(
    set="",
    id="",
    source="The ferry leaves the harbour at noon.",
    summary="A boat departs at noon.",
    consistent=True,
)


def load_checker(settings: Settings) -> None:
    if check(WARM_UP.source, WARM_UP.summary, settings=settings).models["checker"] != "llm":
        # Only a close call would load the second model.
        open_entailment(SECOND_CHECKER).score([(WARM_UP.source, WARM_UP.summary)])


def load_chat_model(settings: Settings) -> None:
    backend = open_backend(settings.model, settings.context_window, settings.timeout)
    backend.send(Request("warm up", (("user", "Reply: yes"),), str, max_tokens=16))
