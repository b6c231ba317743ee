"""Draws the summary of several answers, and the scores behind it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go

from summarizers.answers.case import AnswersCase
from summarizers.answers.chain import normalized, stationary_distribution
from summarizers.answers.result import AnswersSummary
from summarizers.answers.scores import members, stacked
from summarizers.methods import Settings
from summarizers.ui import charts
from summarizers.ui.markup import sortable_table
from summarizers.ui.reply_view import reply_view


class AnswersDrawing(NamedTuple):
    summary: str
    relevance: go.Figure
    stationary: go.Figure
    graph: go.Figure
    table: str


@dataclass
class AnswersView:
    case: AnswersCase
    # Kept so that nodes hold still while w or the length moves.
    graphs: dict[str, charts.Graph] = field(default_factory=dict)

    def draw(self, shown: AnswersSummary, settings: Settings) -> AnswersDrawing:
        case = self.case
        # A method without a chain is drawn beside the paper's.
        similarity = (
            case.embedding_similarity if settings.method == "markov-embedding" else case.word_similarity
        )
        start = stacked(case) if settings.method in ("stack", "written") else case.local
        stationary = stationary_distribution(similarity, start, settings.w)
        if settings.method not in self.graphs:
            nodes = np.argsort(-case.local, kind="stable")[: charts.MAX_NODES]
            self.graphs[settings.method] = charts.lay_out(similarity, sorted(nodes.tolist()))

        scores = members(case, settings.w) if settings.method == "ensemble" else {"local": case.local}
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
            reply_view(shown, case.answers, names, subject=case.question, conflicts=shown.conflicts),
            charts.relevance_chart(shown.sentences, case.local),
            charts.stationary_chart(shown.sentences, normalized(start), stationary),
            charts.graph_chart(shown.sentences, self.graphs[settings.method], stationary),
            sortable_table(("No.", "Answer", "Sentence", "Score", *columns, "Why"), rows),
        )
