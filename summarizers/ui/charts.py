"""Plotly figures of a summary's real scores."""

import html
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

import networkx as nx
import numpy as np
import plotly.graph_objects as go

from summarizers.results import Sentence
from summarizers.text.words import one_line
from summarizers.ui.linked import colour

MAX_NODES = 400
_NEIGHBOURS = 3
_GREY = "#8a94a3"
_GRID = "rgba(138,148,163,0.22)"


@dataclass(frozen=True)
class Graph:
    """Where each drawn sentence stands, and the links between them."""

    positions: dict[int, np.ndarray]
    edges: list[tuple[int, int]]


def lay_out(similarity: np.ndarray, nodes: Sequence[int]) -> Graph:
    """A force layout of each sentence's strongest links. Drawing them all would fill the chart."""
    links = similarity[np.ix_(nodes, nodes)].copy()
    np.fill_diagonal(links, 0)
    graph = nx.Graph()
    graph.add_nodes_from(nodes)
    for node, row in zip(nodes, links, strict=True):
        strongest = np.argsort(-row, kind="stable")[:_NEIGHBOURS]
        graph.add_weighted_edges_from(
            (node, nodes[other], row[other]) for other in strongest if row[other] > 0
        )
    edges = list(graph.edges)
    # An undrawn hub keeps unlinked sentences from drifting off and squeezing the rest into a corner.
    graph.add_weighted_edges_from((-1, node, 0.06) for node in nodes)
    positions = nx.spring_layout(graph, seed=0, iterations=60)
    return Graph({node: positions[node] for node in nodes}, edges)


def relevance_chart(sentences: Sequence[Sentence], local: np.ndarray) -> go.Figure:
    bars = [
        go.Bar(
            x=[index + 1 for index in members],
            y=local[members].tolist(),
            name=f"Answer {document + 1}",
            marker={"color": colour(document), "line_width": 0},
            **_hover(sentences, members, [f"relevance {score:.3g}" for score in local[members]]),
        )
        for document, members in _by_document(sentences, range(len(sentences))).items()
    ]
    chart = figure([*bars, _chosen_marks(sentences)], "Sentence", "Probability that it answers")
    # Scores span many orders of magnitude, and the small ones still decide the ranking.
    floor = np.floor(np.log10(max(local.min(), 1e-12))) - 0.3
    return chart.update_yaxes(type="log", range=[floor, 0.3], dtick=1, exponentformat="power")


def stationary_chart(sentences: Sequence[Sentence], share: np.ndarray, stationary: np.ndarray) -> go.Figure:
    """`share` is the normalized local score, which the chain starts from."""
    everyone, numbers = range(len(sentences)), list(range(1, len(sentences) + 1))
    scores = [
        f"stationary {after:.3g}, local {before:.3g}" for after, before in zip(stationary, share, strict=True)
    ]
    bars = go.Bar(
        x=numbers,
        y=stationary.tolist(),
        name="Stationary",
        marker={"color": "#14a394", "line_width": 0},
        **_hover(sentences, everyone, scores),
    )
    dots = go.Scatter(
        x=numbers,
        y=share.tolist(),
        name="Local, normalized",
        mode="markers",
        marker={"color": "#e69f00", "size": _mark_size(sentences)},
        hoverinfo="skip",
    )
    return figure([bars, dots, _chosen_marks(sentences)], "Sentence", "Probability")


def graph_chart(sentences: Sequence[Sentence], graph: Graph, stationary: np.ndarray) -> go.Figure:
    ends = [point for a, b in graph.edges for point in (graph.positions[a], graph.positions[b], (None, None))]
    traces = [
        go.Scatter(
            x=[point[0] for point in ends],
            y=[point[1] for point in ends],
            mode="lines",
            line={"color": _GRID, "width": 1},
            hoverinfo="skip",
            showlegend=False,
        )
    ]
    smallest, largest = (9, 38) if len(graph.positions) <= 60 else (5, 22)
    sizes = smallest + (largest - smallest) * np.sqrt(stationary / stationary.max())
    for document, members in _by_document(sentences, sorted(graph.positions)).items():
        members.sort(key=lambda index: sentences[index].selected)  # the legend shows the first one's symbol
        chosen = [sentences[index].selected for index in members]
        traces.append(
            go.Scatter(
                x=[graph.positions[index][0] for index in members],
                y=[graph.positions[index][1] for index in members],
                name=f"Answer {document + 1}",
                mode="markers",
                marker={
                    "color": colour(document),
                    "size": sizes[members].tolist(),
                    "symbol": ["diamond" if flag else "circle" for flag in chosen],
                    "opacity": [1 if flag else 0.55 for flag in chosen],
                    "line_width": 0,
                },
                **_hover(sentences, members, [f"stationary {score:.3g}" for score in stationary[members]]),
            )
        )
    chart = figure(traces, "", "").update_layout(height=460, hovermode="closest")
    if len(graph.positions) < len(sentences):
        note = f"The {len(graph.positions)} most relevant of {len(sentences):,} sentences"
        chart.add_annotation(text=note, xref="paper", yref="paper", x=0, y=0, showarrow=False)
    return chart.update_xaxes(visible=False).update_yaxes(visible=False)


def _by_document(sentences: Sequence[Sentence], indices: Sequence[int]) -> dict[int, list[int]]:
    groups: dict[int, list[int]] = {}
    for index in indices:
        groups.setdefault(sentences[index].document, []).append(index)
    return groups


def _hover(sentences: Sequence[Sentence], indices: Sequence[int], scores: Sequence[str]) -> dict[str, object]:
    labels = []
    for index, score in zip(indices, scores, strict=True):
        lines = textwrap.wrap(one_line(sentences[index].text[:400]), 44, max_lines=6, placeholder=" …")
        # Plotly reads tags in hover text. It decodes &lt; and &amp;, but not &quot;.
        text = "<br>".join(html.escape(line, quote=False) for line in lines)
        labels.append(f"<b>Sentence {index + 1}</b>, {score}<br>{text}")
    return {"hovertext": labels, "hoverinfo": "text"}


def _mark_size(sentences: Sequence[Sentence]) -> int:
    return 7 if len(sentences) <= 80 else 4


def _chosen_marks(sentences: Sequence[Sentence]) -> go.Scatter:
    """A row of marks along the top."""
    chosen = [index + 1 for index, sentence in enumerate(sentences) if sentence.selected]
    return go.Scatter(
        x=chosen,
        y=[0.985] * len(chosen),
        yaxis="y2",
        name="Chosen",
        mode="markers",
        marker={"symbol": "diamond", "color": _GREY, "size": _mark_size(sentences) + 2},
        cliponaxis=False,
        hoverinfo="skip",
    )


def figure(traces: Sequence[object], x_title: str, y_title: str) -> go.Figure:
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
            "yaxis": {"title": y_title, "gridcolor": _GRID, "zeroline": False, "automargin": True},
            "yaxis2": {"overlaying": "y", "range": [0, 1], "visible": False, "fixedrange": True},
            "modebar": {"remove": ["lasso2d", "select2d", "autoScale2d"]},
        },
    )
