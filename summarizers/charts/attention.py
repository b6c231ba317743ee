"""Heatmaps of HSCM's attention weights. Their rows are one a cell, since a word may come twice."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from summarizers.charts.style import ORANGE, TEAL, Record, Row, as_label, framed
from summarizers.selection import heaviest

_MOST_ACROSS = 150
_SCALE = [[0, "rgba(20,163,148,0.04)"], [0.35, TEAL], [1, ORANGE]]


def word_rows(record: Record, picked: int | None) -> list[Row]:
    """A very long sentence shows the words that weigh most."""
    explanation = record["explanation"]
    index = int(_scores(record).argmax()) if picked is None else picked
    weights, words = explanation["word_attention"][index], explanation["sentence_words"][index]
    shown = heaviest(np.max(weights, axis=0), _MOST_ACROSS)
    return [
        {
            "sentence": index + 1,
            "question word no.": number,
            "question word": asked,
            "word no.": column + 1,
            "word": words[column],
            "weight": own[column],
        }
        for number, (asked, own) in enumerate(zip(explanation["question_words"], weights, strict=True), 1)
        for column in shown
    ]


def word_figure(rows: Sequence[Row], record: Record) -> go.Figure:
    down = [*{row["question word no."]: row["question word"] for row in rows}.values()]
    across = [*{row["word no."]: row["word"] for row in rows}.values()]
    number = rows[0]["sentence"]
    whole = len(record["explanation"]["sentence_words"][number - 1])
    chart = _heatmap(rows, down, across, _part("Word of the sentence", across, whole), "Word of the question")
    chart.update_layout(height=190 + 22 * len(down), title={"text": f"Sentence {number}", "font_size": 14})
    return chart.update_xaxes(tickangle=-60, tickfont_size=12 if len(across) <= 40 else 8)


def sentence_rows(record: Record, picked: int | None) -> list[Row]:
    """A very long passage shows its best sentences."""
    weights, sentences = (record["explanation"][name] for name in ("sentence_attention", "matrix_sentences"))
    shown = heaviest(_scores(record)[sentences], _MOST_ACROSS)
    return [
        {
            "read against": sentences[row] + 1,
            "attended to": sentences[column] + 1,
            "weight": weights[row][column],
        }
        for row in shown
        for column in shown
    ]


def sentence_figure(rows: Sequence[Row], record: Record) -> go.Figure:
    numbers = [*dict.fromkeys(str(row["attended to"]) for row in rows)]
    x_title, y_title = (
        _part(title, numbers, len(record["sentences"]))
        for title in ("Sentence attended to", "The question, as read against sentence")
    )
    return _heatmap(rows, numbers, numbers, x_title, y_title, 1 + len(numbers) // 25).update_layout(
        height=460
    )


def _scores(record: Record) -> np.ndarray:
    return np.array([sentence["score"] for sentence in record["sentences"]])


def _part(title: str, shown: Sequence[str], whole: int) -> str:
    return title if len(shown) == whole else f"{title} ({len(shown)} of {whole:,})"


def _heatmap(
    rows: Sequence[Row], down: Sequence[str], across: Sequence[str], x_title: str, y_title: str, step: int = 1
) -> go.Figure:
    # Axes are positions, not names, or Plotly would merge a word that comes twice.
    down, across = ([as_label(name[:30]) for name in names] for names in (down, across))
    cells = go.Heatmap(
        z=np.reshape([row["weight"] for row in rows], (len(down), len(across))).tolist(),
        text=[[f"{row} → {column}" for column in across] for row in down],
        hovertemplate="%{text}: %{z:.3f}<extra></extra>",
        colorscale=_SCALE,
        colorbar={"thickness": 10, "outlinewidth": 0},
        xgap=1,
        ygap=1,
    )
    chart = framed([cells], x_title, y_title).update_layout(hovermode="closest")
    chart.update_xaxes(tickvals=list(range(0, len(across), step)), ticktext=across[::step])
    ticks = {"tickvals": list(range(0, len(down), step)), "ticktext": down[::step]}
    return chart.update_layout(yaxis={**ticks, "autorange": "reversed", "showgrid": False})
