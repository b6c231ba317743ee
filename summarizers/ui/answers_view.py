"""Draws one visitor's case under the current settings. Only a written paragraph runs a model here."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go

from summarizers.answers.case import AnswersCase
from summarizers.answers.chain import normalized, stationary_distribution
from summarizers.answers.methods import METHODS
from summarizers.answers.scores import members, stacked
from summarizers.methods import Settings
from summarizers.ui import charts
from summarizers.ui.comparison import side_by_side
from summarizers.ui.linked import linked_view
from summarizers.ui.markup import sortable_table

_ALWAYS_COMPARED = ("stack", "markov", "mmr", "lead")


class AnswersDrawing(NamedTuple):
    summary: str
    relevance: go.Figure
    stationary: go.Figure
    graph: go.Figure
    table: str
    comparison: str


@dataclass
class AnswersView:
    case: AnswersCase
    # Kept so that nodes hold still while w or the length moves.
    graphs: dict[str, charts.Graph] = field(default_factory=dict)

    def draw(self, settings: Settings, reference: str) -> AnswersDrawing:
        case = self.case
        results = {
            method.title: METHODS.run(case, replace(settings, method=name))
            for name, method in METHODS.local.items()
            if name == settings.method or name in _ALWAYS_COMPARED
        }
        shown = results[METHODS[settings.method].title]
        # A method without a chain is drawn beside the paper's.
        similarity = (
            case.embedding_similarity if settings.method == "markov-embedding" else case.word_similarity
        )
        start = stacked(case) if settings.method in ("stack", "written") else case.local
        stationary = stationary_distribution(similarity, start, settings.w)
        if settings.method not in self.graphs:
            nodes = np.argsort(-case.local, kind="stable")[: charts.MAX_NODES]
            self.graphs[settings.method] = charts.lay_out(similarity, sorted(nodes.tolist()))

        scores = members(case, settings.w) if settings.method == "ensemble" else case.estimates
        columns = {name.capitalize(): values for name, values in scores.items()} | {"Stationary": stationary}
        rows: Iterator[tuple[bool, Any]] = (
            (
                s.selected,
                (
                    i + 1,
                    s.document + 1,
                    case.texts[i],
                    s.score,
                    *(values[i] for values in columns.values()),
                    s.reason,
                ),
            )
            for i, s in enumerate(shown.sentences)
        )
        names = [f"Answer {number + 1}" for number in range(len(case.answers))]
        return AnswersDrawing(
            linked_view(shown, case.answers, names, subject=case.question),
            charts.relevance_chart(shown.sentences, case.local),
            charts.stationary_chart(shown.sentences, normalized(start), stationary),
            charts.graph_chart(shown.sentences, self.graphs[settings.method], stationary),
            sortable_table(("No.", "Answer", "Sentence", "Score", *columns, "Why"), rows),
            side_by_side(results, shown, reference),
        )
