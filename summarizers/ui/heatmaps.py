"""Plotly heatmaps of HSCM's real attention weights."""

import html
from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from summarizers.ui.charts import figure

MOST_CELLS_ACROSS = 150
_SCALE = [[0, "rgba(20,163,148,0.04)"], [0.35, "#14a394"], [1, "#e69f00"]]


def word_heatmap(question: Sequence[str], sentence: Sequence[str], weights: np.ndarray) -> go.Figure:
    """A very long sentence or question shows the words that weigh most."""
    rows, columns = _heaviest(weights.max(axis=1), 40), _heaviest(weights.max(axis=0), MOST_CELLS_ACROSS)
    chart = _heatmap(
        weights, rows, columns, question, sentence, "Word of the sentence", "Word of the question"
    )
    chart.update_layout(height=190 + 22 * len(rows))
    return chart.update_xaxes(tickangle=-60, tickfont_size=12 if len(columns) <= 40 else 8)


def sentence_heatmap(weights: np.ndarray, probabilities: np.ndarray) -> go.Figure:
    """A very long passage shows its likeliest sentences."""
    shown, numbers = _heaviest(probabilities, MOST_CELLS_ACROSS), [str(n + 1) for n in range(len(weights))]
    titles = ("Sentence attended to", "The question, as read against sentence")
    return _heatmap(
        weights, shown, shown, numbers, numbers, *titles, tick_step=1 + len(shown) // 25
    ).update_layout(height=460)


def _heaviest(values: np.ndarray, most: int) -> list[int]:
    return sorted(np.argsort(-values, kind="stable")[:most].tolist())


def _heatmap(
    weights: np.ndarray,
    rows: Sequence[int],
    columns: Sequence[int],
    row_names: Sequence[str],
    column_names: Sequence[str],
    x_title: str,
    y_title: str,
    tick_step: int = 1,
) -> go.Figure:
    # Axes are positions, not names, or Plotly would merge a word that comes twice.
    down = [html.escape(row_names[row][:30], quote=False) for row in rows]
    across = [html.escape(column_names[column][:30], quote=False) for column in columns]
    if len(columns) < len(column_names):
        x_title += f" ({len(columns)} of {len(column_names):,})"
    if len(rows) < len(row_names):
        y_title += f" ({len(rows)} of {len(row_names):,})"
    cells = go.Heatmap(
        z=weights[np.ix_(rows, columns)].tolist(),
        text=[[f"{row} → {column}" for column in across] for row in down],
        hovertemplate="%{text}: %{z:.3f}<extra></extra>",
        colorscale=_SCALE,
        colorbar={"thickness": 10, "outlinewidth": 0},
        xgap=1,
        ygap=1,
    )
    chart = figure([cells], x_title, y_title).update_layout(hovermode="closest")
    chart.update_xaxes(tickvals=list(range(0, len(across), tick_step)), ticktext=across[::tick_step])
    ticks = {"tickvals": list(range(0, len(down), tick_step)), "ticktext": down[::tick_step]}
    return chart.update_layout(yaxis={**ticks, "autorange": "reversed", "showgrid": False})
