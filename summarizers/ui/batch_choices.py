"""A visitor's files, and the controls that say which sheet and columns to read."""

from dataclasses import dataclass, field
from typing import Any

import gradio as gr

from summarizers import InputError
from summarizers.batch import SEVERAL, Extras, Intake, SheetError, Source, take_in, text_fields
from summarizers.tasks import TASKS
from summarizers.ui.batch_view import asking, intake_view
from summarizers.ui.markup import alert, placeholder

MAX_CASES = 5_000
NO_FILE = placeholder("Choose a table with one case a row, or some documents. The results appear here.")
_MOST_CHOICES = 500
_OF_ANY_TASK = ("id", "reference", "predictions")


@dataclass
class BatchFiles:
    """`used` names the MEDIQA files that have been in a run, and so don't belong to the next table."""

    files: dict[str, list[Source]] = field(default_factory=dict)
    used: set[str] = field(default_factory=set)
    columns: dict[str, str | list[str]] = field(default_factory=dict)
    sheet: str = ""

    def read(self, task: str, question: str | None) -> Intake:
        if not self.files.get("cases"):
            raise InputError("Choose a file first.")
        questions, references = (
            next(iter(self.files.get(name, [])), None) for name in ("questions", "references")
        )
        extras = Extras(
            columns=self.columns,
            sheet=self.sheet,
            question=question or "",
            questions=questions,
            references=references,
            predictions=self.files.get("predictions", []),
        )
        intake = take_in(TASKS[task], self.files["cases"], extras)
        if len(intake.cases) > MAX_CASES:
            raise InputError(
                f"The page takes up to {MAX_CASES:,} cases. Split the file, or use the command line."
            )
        return intake


class ColumnControls:
    """Gradio's inputs are fixed, so there is a list for every task's fields, and the others are hidden."""

    def __init__(self) -> None:
        fields = dict.fromkeys(name for task in TASKS.values() for name in task.fields + task.optional_fields)
        with gr.Accordion("Columns", visible=False, elem_id="batch-columns") as self._group, gr.Row():
            self.sheet = _choice("Sheet")
            self.fields = {
                name: _choice(f"{name.title()} column", multiselect=name in SEVERAL)
                for name in [*fields, "draft", *_OF_ANY_TASK]
            }
        self.outputs = [self._group, self.sheet, *self.fields.values()]

    def showing(self, batch: BatchFiles, task: str, question: str | None) -> list[Any]:
        """A view of what would be read, and then values for `outputs`."""
        hidden = gr.update(visible=False)
        try:
            intake = batch.read(task, question)
        except SheetError as error:
            sheet = gr.update(visible=True, choices=error.sheets[:_MOST_CHOICES], value=None)
            return [
                asking(error),
                gr.update(visible=True),
                sheet,
                *[hidden] * len(self.fields),
            ]
        except InputError as error:
            # The user may need the controls to undo a choice.
            controls = gr.skip() if batch.sheet or batch.columns else hidden
            return [
                alert(str(error)) if batch.files.get("cases") else NO_FILE,
                *[controls] * len(self.outputs),
            ]
        own = text_fields(TASKS[task])
        view = intake_view(intake, own)
        if not (table := intake.table):
            return [view, *[hidden] * len(self.outputs)]
        sheet = gr.update(
            visible=len(table.sheets) > 1, choices=table.sheets[:_MOST_CHOICES], value=table.sheet
        )
        lists = []
        for name in self.fields:
            chosen, is_many = intake.names.get(name, []), name in SEVERAL
            choices = [
                (column, column) for column in dict.fromkeys([*table.columns[:_MOST_CHOICES], *chosen])
            ]
            lists.append(
                gr.update(
                    visible=name in (*own, *_OF_ANY_TASK),
                    choices=choices if is_many else [("none", ""), *choices],
                    value=chosen if is_many else "".join(chosen),
                )
            )
        return [view, gr.update(visible=True), sheet, *lists]


def _choice(label: str, *, multiselect: bool = False) -> gr.Dropdown:
    # A typed name reaches a column beyond the list's end.
    return gr.Dropdown(
        [],
        label=label,
        multiselect=multiselect,
        allow_custom_value=True,
        interactive=True,
        min_width=240 if multiselect else 150,
    )
