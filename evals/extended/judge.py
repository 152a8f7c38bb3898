"""A model's grades for the instructions that code cannot count."""

import sys
from typing import Literal

from c3e.errors import AccessError, C3EError
from c3e.models.chat import Chat
from c3e.models.registry import open_backend
from c3e.models.request import Reply
from c3e.prompts.compose import ask_for_json
from c3e.result import Usage
from c3e.settings import Settings
from evals.records import Grades, Row

PROMPT = """<source>
{source}
</source>

<summary>
{summary}
</summary>

The summary was meant to have this {kind}: {value}.

Grade how well it does, and nothing else about it.
5: fully. 4: clearly, with small lapses. 3: partly. 2: barely. 1: not at all.

Reply in JSON with "reason" (one or two sentences), then "grade" (1 to 5)."""


class Grade(Reply):
    reason: str
    grade: Literal[1, 2, 3, 4, 5]


class Judge:
    """Sees the stored constraint, and neither its wording nor who wrote the summary."""

    def __init__(self, spec: str, retry_errors: bool) -> None:
        settings = Settings(model=spec)
        self.spec = spec
        self.retry_errors = retry_errors
        self.chat = Chat(open_backend(spec, settings.context_window, settings.timeout), Usage())
        if self.chat.small:
            print(f"warning: {spec} is too small to be a trustworthy judge", file=sys.stderr)

    def grade(self, row: Row) -> Row:
        """The row with this judge's grades; the same row if it has them or needs none."""
        old = row.grades
        done = old and old.judge == self.spec and not (old.error and self.retry_errors)
        if done or all(constraint.countable for constraint in row.case.constraints):
            return row
        grades = Grades(judge=self.spec)
        original = row.case.item.summary
        try:
            ours = self._ask(row, row.delivered)
            grades.original = ours if row.delivered == original else self._ask(row, original)
            grades.output = ours
        except AccessError:
            raise
        except C3EError as error:
            grades.error = str(error)
        return row.model_copy(update={"grades": grades})

    def _ask(self, row: Row, summary: str) -> dict[str, int]:
        texts = {"source": row.case.item.source, "summary": summary}
        return {
            c.kind: self.chat.ask(
                ask_for_json("grade", PROMPT, Grade, 300, kind=c.kind, value=c.value, **texts)
            ).grade
            for c in row.case.constraints
            if not c.countable
        }
