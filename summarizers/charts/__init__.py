"""The page's charts, for a notebook too. They draw a result or its stored record, and run no model."""

from collections.abc import Mapping
from typing import Any

import plotly.graph_objects as go

from summarizers.charts import attention, graph, scores
from summarizers.charts.style import Chart, Record, Row, colour
from summarizers.errors import InputError
from summarizers.results import Summary

__all__ = ["available", "colour", "data", "figure"]

# Each but the first is named after the part of the explanation that it draws.
_CHARTS = {
    "scores": Chart(scores.score_rows, scores.score_figure),
    "local": Chart(scores.local_rows, scores.local_figure),
    "stationary": Chart(scores.stationary_rows, scores.stationary_figure),
    "similarity": Chart(graph.graph_rows, graph.graph_figure),
    "word_attention": Chart(attention.word_rows, attention.word_figure),
    "sentence_attention": Chart(attention.sentence_rows, attention.sentence_figure),
}


def available(result: Summary | Mapping[str, Any]) -> list[str]:
    """The names of the charts that this result has the numbers for."""
    explanation = _record(result)["explanation"]
    return [name for name in _CHARTS if name == "scores" or explanation.get(name)]


def figure(result: Summary | Mapping[str, Any], name: str, *, sentence: int | None = None) -> go.Figure:
    """`sentence` indexes the one whose "word_attention" is drawn. By default it is the best."""
    record = _record(result)
    rows = data(record, name, sentence=sentence)
    return _CHARTS[name].draw(rows, record)


def data(result: Summary | Mapping[str, Any], name: str, *, sentence: int | None = None) -> list[Row]:
    """What `figure` draws, as rows for a table. Sentences, answers and words are numbered from 1."""
    record = _record(result)
    if name not in (names := available(record)):
        advice = "" if record["explanation"] else " The others need a result made with explain."
        raise InputError(f"This result has no such chart. Choose one of: {', '.join(names)}.{advice}")
    count = len(record["sentences"])
    if sentence is not None and sentence not in range(count):
        raise InputError(f"The sentence must be an index from 0 to {count - 1}.")
    return _CHARTS[name].rows(record, sentence)


def _record(result: Summary | Mapping[str, Any]) -> Record:
    record = result.to_dict() if isinstance(result, Summary) else result
    if not isinstance(record, Mapping) or not isinstance(record.get("sentences"), list):
        raise InputError("A chart needs a result, or the record of a case that was summarized.")
    # Where no explanation was asked for, a user's own column may have its name.
    explanation = record.get("explanation")
    return {**record, "explanation": explanation if isinstance(explanation, Mapping) else {}}
