"""Input controls that the tabs share."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import gradio as gr

from summarizers.ui.markup import panel

# The page's own events, as against the documented endpoints. They skip the queue's one-at-a-time rule.
QUICK: dict[str, Any] = {"api_visibility": "private", "show_progress": "hidden", "concurrency_limit": 8}
# Models run one case at a time, whichever tab or endpoint asks.
MODEL_WORK: dict[str, Any] = {"api_visibility": "private", "concurrency_id": "models"}


def text_box(label: str, **options: Any) -> gr.Textbox:
    """A box whose text the browser neither remembers nor sends to a spell checker."""
    private = gr.InputHTMLAttributes(spellcheck=False, autocomplete="off", autocorrect="off")
    return gr.Textbox(label=label, html_attributes=private, autoscroll=False, interactive=True, **options)


def example_buttons(titles: Iterable[str]) -> list[gr.Button]:
    with gr.Row(elem_classes="mb-examples"):
        panel("Try an example:")
        return [gr.Button(title, size="sm") for title in titles]


class AnswerBoxes:
    """Answers that can be added and removed. Gradio's inputs are fixed, so the spare boxes are hidden."""

    MOST = 20

    def __init__(self, shown: int = 2) -> None:
        self._count = gr.Number(shown, precision=0, visible=False)
        self._rows: list[gr.Column] = []
        self.boxes: list[gr.Textbox] = []
        removers = []
        for index in range(self.MOST):
            with gr.Column(visible=index < shown, elem_classes="mb-answer") as row:
                self.boxes.append(
                    text_box(f"Answer {index + 1}", lines=3, max_lines=5, placeholder="Paste an answer")
                )
                removers.append(gr.Button("Remove", size="sm"))
            self._rows.append(row)
        self._add = gr.Button("Add an answer", size="md")
        layout = [self._count, self._add, *self._rows]
        self.outputs = [*layout, *self.boxes]

        self._add.click(lambda count: self._layout(count + 1), self._count, layout, **QUICK)
        for index, button in enumerate(removers):
            button.click(partial(self._remove, index), [self._count, *self.boxes], self.outputs, **QUICK)

    def showing(self, answers: Sequence[str]) -> list[Any]:
        """Values for `outputs` that show just these answers."""
        return [*self._layout(len(answers)), *answers, *[""] * (self.MOST - len(answers))]

    def _layout(self, count: int) -> list[Any]:
        count = min(max(count, 1), self.MOST)
        rows = [gr.update(visible=index < count) for index in range(self.MOST)]
        return [count, gr.update(interactive=count < self.MOST), *rows]

    def _remove(self, index: int, count: int, *answers: str) -> list[Any]:
        return self.showing([*answers[:index], *answers[index + 1 : count]])
