"""A case that keeps what the models made of it, so that it can be summarized again at little cost."""

from typing import Any

from summarizers.errors import InputError
from summarizers.grounding.audit import given_draft
from summarizers.methods import PAPER_W
from summarizers.results import Alert, CheckedDraft, Progress, Summary, no_progress
from summarizers.selection import length_from
from summarizers.tasks import Task, task_named


class OpenCase:
    """Each model reads the text once, when a method first needs it. Use a case from one thread at a time.

    `progress` may be set anew for each call.
    """

    def __init__(self, task: Task, fields: dict[str, Any], progress: Progress = no_progress) -> None:
        self.progress = progress
        self._task = task
        self._case = task.read(**fields, progress=progress)

    def summarize(
        self,
        *,
        method: str | None = None,
        sentences: int | None = None,
        words: int | None = None,
        w: float = PAPER_W,
        draft: str | None = None,
        explain: bool = False,
    ) -> Summary:
        """Gives exactly what the task's function gives."""
        methods, length = self._task.methods, length_from(sentences, words)
        if length and not self._task.has_length:
            raise InputError("This task takes no length.")
        self._case.progress = self.progress
        return methods.run(self._case, methods.settings(method or methods.default, length, w, explain), draft)

    def check(self, draft: str | None) -> tuple[CheckedDraft, tuple[Alert, ...]] | None:
        """A result's `draft` and `audit`, without a summary. None for a blank draft."""
        self._case.progress = self.progress
        draft = given_draft(draft)
        return None if draft is None else self._task.methods.check(self._case, draft)


def open_case(task: str, *, progress: Progress = no_progress, **fields: Any) -> OpenCase:
    """Reads a case of "answers", "passage", "question" or "report" from that task's fields."""
    own = task_named(task)
    needed, optional = own.fields, own.optional_fields
    if not {*needed} <= fields.keys() <= {*needed, *optional}:
        raise InputError(f"A field is unknown or missing. This task takes {', '.join(needed + optional)}.")
    return OpenCase(own, fields, progress)
