"""Draws an explanation: its charts with their data to download and its tables."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

import gradio as gr

from summarizers import JudgedText, charts
from summarizers.batch import write_csv
from summarizers.ui.markup import download_button, heading, panel, sortable_table
from summarizers.ui.sheet import Sheet, Updates

Explained = Mapping[str, Any]
"""A result's `to_dict()`."""


class ChartPanel:
    """One of `summarizers.charts`. It is hidden for a method that hasn't its numbers."""

    def __init__(self, sheet: Sheet, name: str, elem_id: str, title: str, about: str) -> None:
        self._name, self._heading = name, (title, about)
        with sheet.box(gr.Column(min_width=300, visible=False)) as self._box:
            self._head = sheet.part(panel(script="download.js", elem_id=f"{elem_id}-head"))
            self._plot = sheet.part(gr.Plot(label=title, show_label=False, elem_id=elem_id))

    def showing(self, record: Explained, sentence: int | None = None) -> Updates:
        if self._name not in charts.available(record):
            return {}
        button = _data_button(self._name, charts.data(record, self._name, sentence=sentence))
        return {
            self._box: gr.update(visible=True),
            self._head: heading(*self._heading, action=button),
            self._plot: charts.figure(record, self._name, sentence=sentence),
        }


def scores_heading(rows: Sequence[Mapping[str, Any]], title: str, about: str) -> str:
    return heading(title, about, action=_data_button("scores", rows))


def sentences_view(record: Explained, *, with_chances: bool = False) -> str:
    """Goes with `table.js` and `download.js`. The download always has the chance of each role."""
    rows = charts.data(record, "scores")
    if not rows:
        return ""
    columns = [
        name for name in rows[0] if name != "chosen" and (with_chances or not name.startswith("chance of "))
    ]
    if all(row.get("role") == row["reason"] for row in rows):
        columns.remove("reason")
    table = sortable_table(
        ["No." if name == "sentence" else name.removeprefix("chance of ").capitalize() for name in columns],
        ((row["chosen"], [row[name] for name in columns]) for row in rows),
    )
    about = "Click a heading to sort. Tinted rows are in the summary."
    if any(name.startswith("chance of ") for name in columns):
        about += " The last columns are the models' chance of each role."
    return f'{scores_heading(rows, "Every sentence", about)}<div class="mb-sentences">{table}</div>'


def verdicts_view(candidates: Sequence[JudgedText]) -> str:
    if not candidates:
        return ""
    rows = ((own.used, (own.writer, own.text, " ".join(own.problems) or own.verdict)) for own in candidates)
    about = "Raw output, which may be wrong. Tinted rows stand in the summary as written."
    return heading("What the writer offered", about) + sortable_table(("Writer", "Text", "Check"), rows)


def _data_button(name: str, rows: Sequence[Mapping[str, Any]]) -> str:
    file = io.BytesIO()
    write_csv(file, [list(rows[0]), *(list(row.values()) for row in rows)])
    return download_button("Download data", f"medbrief-{name.replace('_', '-')}.csv", file, "mb-data")
