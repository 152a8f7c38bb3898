"""Choose who judges facts."""

from c3e.errors import InputError
from c3e.facts.finding import Checker
from c3e.facts.llm_checker import LLMChecker
from c3e.facts.local_checker import LocalChecker
from c3e.models.chat import Chat
from c3e.models.registry import INSTALL_LOCAL, has_local_extra
from c3e.settings import DEFAULT_CHECKER


def open_checker(spec: str, critic: Chat) -> Checker:
    """`auto` is the Critic's own model, unless that is known to be small. Nothing loads yet."""
    if spec == "llm" or (spec == "auto" and not critic.small):
        return LLMChecker(critic)
    if has_local_extra():
        return LocalChecker(DEFAULT_CHECKER if spec == "auto" else spec)
    if spec == "auto":
        raise InputError(
            f"{critic.backend.name} is too small to judge facts; {INSTALL_LOCAL}, or use a model "
            "of 7B parameters or more"
        )
    raise InputError(f"{spec} cannot run; {INSTALL_LOCAL}, or use the llm checker")
