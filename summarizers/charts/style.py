"""What the charts share. A figure is drawn from its rows, so a download holds what is seen."""

import html
import textwrap
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import plotly.graph_objects as go

from summarizers.text.words import one_line

Record = Mapping[str, Any]
Row = dict[str, Any]

TEAL, ORANGE, GREY, GRID = "#14a394", "#e69f00", "#8a94a3", "rgba(138,148,163,0.22)"
# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8a8f98", "#b5a900")


class Chart(NamedTuple):
    """`rows` also takes the index of a sentence that was picked."""

    rows: Callable[[Record, int | None], list[Row]]
    draw: Callable[[Sequence[Row], Record], go.Figure]


def colour(document: int) -> str:
    """The colour of an answer, in a chart and on the page."""
    return _COLOURS[document % len(_COLOURS)]


def sentence_table(record: Record, columns: Mapping[str, Sequence[Any] | None]) -> list[Row]:
    """A row for each sentence, with those `columns` that have a value for each."""
    sentences, texts = record["sentences"], record["explanation"].get("texts") or ()
    own = {
        "sentence": range(1, len(sentences) + 1),
        "answer": [s["document"] + 1 for s in sentences] if _has_answers(record) else None,
        "text": texts if len(texts) == len(sentences) else [s["text"] for s in sentences],
        "chosen": [s["selected"] for s in sentences],
    }
    whole = {
        name: cells for name, cells in {**own, **columns}.items() if cells and len(cells) == len(sentences)
    }
    return [dict(zip(whole, cells, strict=True)) for cells in zip(*whole.values(), strict=True)]


def _has_answers(record: Record) -> bool:
    return "conflicts" in record or any(sentence["document"] for sentence in record["sentences"])


def by_answer(rows: Sequence[Row]) -> dict[int, list[Row]]:
    groups: dict[int, list[Row]] = {}
    for row in rows:
        groups.setdefault(row.get("answer", 1), []).append(row)
    return groups


def as_label(text: str) -> str:
    """Plotly reads tags in a label. It decodes &lt; and &amp;, but not &quot;."""
    return html.escape(text, quote=False)


def hover(rows: Sequence[Row], *columns: str) -> dict[str, object]:
    labels = []
    for row in rows:
        values = "".join(f", {as_label(name)} {row[name]:.3g}" for name in columns if name in row)
        lines = textwrap.wrap(one_line(row["text"][:400]), 44, max_lines=6, placeholder=" …")
        labels.append("<br>".join([f"<b>Sentence {row['sentence']}</b>{values}", *map(as_label, lines)]))
    return {"hovertext": labels, "hoverinfo": "text"}


def framed(traces: Sequence[object], x_title: str, y_title: str) -> go.Figure:
    return go.Figure(
        list(traces),
        layout={
            "template": "none",
            "height": 340,
            "margin": {"l": 12, "r": 12, "t": 30, "b": 12},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "font": {"family": "IBM Plex Sans, system-ui, sans-serif", "size": 12},
            "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", "itemsizing": "constant"},
            "hoverlabel": {"align": "left", "bgcolor": "#1e293b", "font_color": "white"},
            "hovermode": "x",
            "barmode": "overlay",
            "bargap": 0.15,
            "xaxis": {"title": x_title, "showgrid": False, "zeroline": False, "automargin": True},
            "yaxis": {"title": y_title, "gridcolor": GRID, "zeroline": False, "automargin": True},
            "yaxis2": {"overlaying": "y", "range": [0, 1], "visible": False, "fixedrange": True},
            "modebar": {"remove": ["lasso2d", "select2d", "autoScale2d"]},
        },
    )
