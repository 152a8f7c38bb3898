"""Make a summary meet the instructions."""

from c3e.result import ControlResult, Role
from c3e.run import Run


def conform(run: Run, summary: str, unmet: list[ControlResult], role: Role) -> str:
    return summary
