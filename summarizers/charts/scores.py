"""Bar charts with one bar a sentence."""

import math
from collections.abc import Sequence

import plotly.graph_objects as go

from summarizers.charts.style import (
    GREY,
    ORANGE,
    TEAL,
    Record,
    Row,
    as_label,
    by_answer,
    colour,
    framed,
    hover,
    sentence_table,
)

_OUR_COLUMNS = ("sentence", "answer", "text", "chosen", "score", "local", "stationary", "role", "reason")


def score_rows(record: Record, picked: int | None) -> list[Row]:
    """The method's score, beside all else that is known of each sentence."""
    sentences, explanation = record["sentences"], record["explanation"]
    others = {
        own["name"] + " (the method's)" * (own["name"] in _OUR_COLUMNS): own["values"]
        for own in explanation.get("scores", ())
    }
    columns = {
        "score": [sentence["score"] for sentence in sentences],
        "local": explanation.get("local"),
        **others,
        "stationary": explanation.get("stationary"),
        "role": explanation.get("roles"),
        "reason": [sentence["reason"] for sentence in sentences],
        **{f"chance of {own['name']}": own["values"] for own in explanation.get("role_chances", ())},
    }
    return sentence_table(record, columns)


def score_figure(rows: Sequence[Row], record: Record) -> go.Figure:
    return _bars(rows, "score", "Score")


def local_rows(record: Record, picked: int | None) -> list[Row]:
    return sentence_table(record, {"local": record["explanation"]["local"]})


def local_figure(rows: Sequence[Row], record: Record) -> go.Figure:
    # Scores span many orders of magnitude, and the small ones still decide the ranking.
    floor = math.floor(math.log10(max(min(row["local"] for row in rows), 1e-12))) - 0.3
    chart = _bars(rows, "local", "Probability that it answers")
    return chart.update_layout(
        yaxis={"type": "log", "range": [floor, 0.3], "dtick": 1, "exponentformat": "power"}
    )


def stationary_rows(record: Record, picked: int | None) -> list[Row]:
    explanation = record["explanation"]
    columns = {_start(record): explanation["chain"]["start"], "stationary": explanation["stationary"]}
    return sentence_table(record, columns)


def stationary_figure(rows: Sequence[Row], record: Record) -> go.Figure:
    numbers, start = [row["sentence"] for row in rows], _start(record)
    bars = go.Bar(
        x=numbers,
        y=[row["stationary"] for row in rows],
        name="Stationary",
        marker={"color": TEAL, "line_width": 0},
        **hover(rows, "stationary", start),
    )
    dots = go.Scatter(
        x=numbers,
        y=[row[start] for row in rows],
        name=as_label(start.capitalize()),
        mode="markers",
        marker={"color": ORANGE, "size": _mark_size(rows)},
        hoverinfo="skip",
    )
    return framed([bars, dots, _chosen_marks(rows)], "Sentence", "Probability")


def _start(record: Record) -> str:
    return f"start ({record['explanation']['chain']['starts_from']}, normalized)"


def _bars(rows: Sequence[Row], column: str, title: str) -> go.Figure:
    bars = [
        go.Bar(
            x=[row["sentence"] for row in own],
            y=[row[column] for row in own],
            name=f"Answer {answer}",
            showlegend="answer" in own[0],
            marker={"color": colour(answer - 1), "line_width": 0},
            **hover(own, column),
        )
        for answer, own in by_answer(rows).items()
    ]
    return framed([*bars, _chosen_marks(rows)], "Sentence", title)


def _mark_size(rows: Sequence[Row]) -> int:
    return 7 if len(rows) <= 80 else 4


def _chosen_marks(rows: Sequence[Row]) -> go.Scatter:
    """A row of marks along the top."""
    chosen = [row["sentence"] for row in rows if row["chosen"]]
    return go.Scatter(
        x=chosen,
        y=[0.985] * len(chosen),
        yaxis="y2",
        name="Chosen",
        mode="markers",
        marker={"symbol": "diamond", "color": GREY, "size": _mark_size(rows) + 2},
        cliponaxis=False,
        hoverinfo="skip",
    )
