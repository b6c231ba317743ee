"""What the server keeps of a visitor's case. It only saves time: every request brings its whole input."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import gradio as gr

from summarizers.errors import InputError
from summarizers.methods import Methods, Settings
from summarizers.models import server
from summarizers.results import Alert, CheckedDraft

_Check = tuple[CheckedDraft, tuple[Alert, ...]]


@dataclass
class Work:
    """One case, with each method's last result. `kept` is for what a tab wants to draw only once."""

    fields: Mapping[str, Any]
    case: Any
    methods: Methods[Any, Any]
    kept: dict[str, Any] = field(default_factory=dict)
    _results: dict[str, tuple[Settings, Any]] = field(default_factory=dict)
    _checked: _Check | None = None

    def result(self, settings: Settings, *, may_send: bool = False) -> Any:
        last, result = self._results.get(settings.method, (None, None))
        if last != settings:
            if self.methods[settings.method].remote and not may_send:
                raise InputError(f"To get its summary, press “Send to {server.address()}”.")
            result = self.methods.run(self.case, settings)
            self._results[settings.method] = settings, result
        return result

    def checked(self, draft: str) -> _Check:
        if self._checked is None or self._checked[0].text != draft:
            self._checked = self.methods.check(self.case, draft)
        return self._checked

    def once(self, name: str, make: Callable[[], Any]) -> Any:
        if name not in self.kept:
            self.kept[name] = make()
        return self.kept[name]


def work_on(
    fields: Mapping[str, Any], last: Work | None, read: Callable[..., Any], methods: Methods[Any, Any]
) -> Work:
    """`last`, if it is of exactly these fields."""
    if last is None or last.fields != fields:
        return Work(fields, read(**fields, progress=gr.Progress()), methods)
    last.case.progress = gr.Progress()
    return last
