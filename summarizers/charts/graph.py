"""The similarity graph. It has only each sentence's strongest links, since all would fill the chart."""

from collections.abc import Sequence
from functools import lru_cache

import networkx as nx
import numpy as np
import plotly.graph_objects as go

from summarizers.charts.style import GRID, Record, Row, by_answer, colour, framed, hover, sentence_table

_RANKS = (1, 2, 3)


def graph_rows(record: Record, picked: int | None) -> list[Row]:
    explanation = record["explanation"]
    everyone = sentence_table(record, {"stationary": explanation.get("stationary")})
    rows, links = [everyone[i] for i in explanation["matrix_sentences"]], np.array(explanation["similarity"])
    np.fill_diagonal(links, 0)
    for row, own, order in zip(rows, links, np.argsort(-links, kind="stable"), strict=True):
        closest = {rank: other for rank, other in zip(_RANKS, order, strict=False) if own[other] > 0}
        for rank in _RANKS:
            row[f"neighbour {rank}"] = rows[closest[rank]]["sentence"] if rank in closest else None
            row[f"similarity {rank}"] = float(own[closest[rank]]) if rank in closest else None
    return rows


def graph_figure(rows: Sequence[Row], record: Record) -> go.Figure:
    links = tuple(
        (row["sentence"], row[f"neighbour {rank}"], row[f"similarity {rank}"])
        for row in rows
        for rank in _RANKS
        if row[f"neighbour {rank}"]
    )
    places = _laid_out(tuple(row["sentence"] for row in rows), links)
    pairs = dict.fromkeys((min(a, b), max(a, b)) for a, b, _ in links)
    ends = [point for a, b in pairs for point in (places[a], places[b], (None, None))]
    lines = go.Scatter(
        x=[point[0] for point in ends],
        y=[point[1] for point in ends],
        mode="lines",
        line={"color": GRID, "width": 1},
        hoverinfo="skip",
        showlegend=False,
    )
    chart = framed([lines, *_nodes(rows, places)], "", "").update_layout(height=460, hovermode="closest")
    if len(rows) < len(record["sentences"]):
        note = f"The {len(rows)} best of {len(record['sentences']):,} sentences"
        chart.add_annotation(text=note, xref="paper", yref="paper", x=0, y=0, showarrow=False)
    return chart.update_xaxes(visible=False).update_yaxes(visible=False)


def _nodes(rows: Sequence[Row], places: dict[int, list[float]]) -> list[go.Scatter]:
    """Without a stationary distribution, all are of one size."""
    smallest, largest = (9, 38) if len(rows) <= 60 else (5, 22)
    top, traces = max(row.get("stationary", 1) for row in rows), []
    for answer, own in by_answer(rows).items():
        own.sort(key=lambda row: row["chosen"])  # the legend shows the first one's symbol
        shares = [row.get("stationary", 0.05) / top for row in own]
        traces.append(
            go.Scatter(
                x=[places[row["sentence"]][0] for row in own],
                y=[places[row["sentence"]][1] for row in own],
                ids=[str(row["sentence"]) for row in own],
                name=f"Answer {answer}",
                mode="markers",
                marker={
                    "color": colour(answer - 1),
                    "size": [smallest + (largest - smallest) * share**0.5 for share in shares],
                    "symbol": ["diamond" if row["chosen"] else "circle" for row in own],
                    "opacity": [1 if row["chosen"] else 0.55 for row in own],
                    "line_width": 0,
                },
                **hover(own, "stationary"),
            )
        )
    return traces


# A slider draws the same graph again and again. What is kept here holds no text.
@lru_cache(maxsize=16)
def _laid_out(nodes: tuple[int, ...], links: tuple[tuple[int, int, float], ...]) -> dict[int, list[float]]:
    graph = nx.Graph()
    graph.add_nodes_from(nodes)
    graph.add_weighted_edges_from(links)
    # An undrawn hub keeps unlinked sentences from drifting off and squeezing the rest into a corner.
    graph.add_weighted_edges_from((0, node, 0.06) for node in nodes)
    places = nx.spring_layout(graph, seed=0, iterations=60)
    return {node: places[node].tolist() for node in nodes}
