"""What the server keeps of a visitor's case. It only saves time: every request brings its whole input."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import gradio as gr

from summarizers import Alert, CheckedDraft, InputError, OpenCase, open_case
from summarizers.tasks import SERVER, server_address

_Check = tuple[CheckedDraft, tuple[Alert, ...]]


@dataclass
class Work:
    """One case, with each method's last result."""

    fields: Mapping[str, Any]
    case: OpenCase
    _results: dict[tuple[str, bool], tuple[Mapping[str, Any], Any]] = field(default_factory=dict)
    _checked: _Check | None = None

    def result(
        self, method: str, options: Mapping[str, Any], *, explain: bool, may_send: bool = False
    ) -> Any:
        """`options` are the length and w, as `OpenCase.summarize` takes them."""
        last, result = self._results.get((method, explain), (None, None))
        if last != options:
            if method == SERVER and not may_send:
                raise InputError(f"To get its summary, press “Send to {server_address()}”.")
            result = self.case.summarize(method=method, explain=explain, **options)
            self._results[method, explain] = options, result
        return result

    def checked(self, draft: str | None) -> _Check | None:
        if self._checked is None or self._checked[0].text != draft:
            self._checked = self.case.check(draft)
        return self._checked


def work_on(task: str, fields: Mapping[str, Any], last: Work | None) -> Work:
    """`last`, if it is of exactly these fields."""
    if last is None or last.fields != fields:
        return Work(fields, open_case(task, **fields, progress=gr.Progress()))
    last.case.progress = gr.Progress()
    return last
