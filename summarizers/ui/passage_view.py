"""Draws a passage's sentences as buttons, each of which asks for its word attention."""

from collections.abc import Mapping
from typing import Any

from summarizers import charts
from summarizers.ui.evidence import Explained, scores_heading, sentences_view
from summarizers.ui.markup import escape


def picker_view(record: Explained, picked: int | None) -> str:
    """Until one is `picked`, the best is. A method without attention gets the plain table."""
    if "word_attention" not in charts.available(record):
        return sentences_view(record)
    rows = charts.data(record, "scores")
    shown = max(rows, key=lambda row: row["score"]) if picked is None else rows[picked]
    buttons = "".join(_button(row, row is shown) for row in rows)
    about = "Click one to see its word attention. Tinted ones were chosen."
    return (
        scores_heading(rows, "Each sentence's score, role and reason", about)
        + f'<div class="mb-card mb-picker"><div class="mb-scroll">{buttons}</div></div>'
    )


def _button(row: Mapping[str, Any], is_picked: bool) -> str:
    remark = " · ".join(filter(None, [row.get("role", "").capitalize(), row["reason"]]))
    return (
        f'<button type="button" data-wish="sentence" data-value="{row["sentence"] - 1}" '
        f'aria-pressed="{str(is_picked).lower()}" class="{"mb-chosen" * row["chosen"]}">'
        f"<b>{row['sentence']}</b><span>{escape(row['text'])}<small>{escape(remark)}</small></span>"
        f'<meter value="{row["score"]:.4f}"></meter><i>{row["score"]:.2f}</i></button>'
    )
