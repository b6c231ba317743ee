"""Draws one visitor's passage under the current settings. Nothing here runs a model."""

from typing import NamedTuple

import plotly.graph_objects as go

from summarizers.models.word_vectors import whole_words
from summarizers.passage.case import PassageCase
from summarizers.passage.methods import EXTENDED, METHODS, PAPER
from summarizers.passage.reading import Reading, reading
from summarizers.selection import Length
from summarizers.ui import heatmaps
from summarizers.ui.comparison import side_by_side
from summarizers.ui.linked import linked_view
from summarizers.ui.markup import escape


class PassageDrawing(NamedTuple):
    summary: str
    picker: str
    words: go.Figure
    sentences: go.Figure
    comparison: str


def draw(case: PassageCase, method: str, length: Length | None, reference: str) -> PassageDrawing:
    results = {
        scorer.title: METHODS.run(case, METHODS.settings(name, length))
        for name, scorer in METHODS.local.items()
    }
    shown, read = results[METHODS[method].title], _reading(case, method)
    best = int(read.probabilities.argmax())
    rows = "".join(
        f'<button type="button" data-index="{index}" aria-pressed="{str(index == best).lower()}" '
        f'class="{"mb-chosen" if sentence.selected else ""}" title="{escape(sentence.reason)}">'
        f"<b>{index + 1}</b><span>{escape(text)}</span>"
        f'<meter value="{chance:.4f}"></meter><i>{chance:.2f}</i></button>'
        for index, (sentence, text, chance) in enumerate(
            zip(shown.sentences, case.texts, read.probabilities, strict=True)
        )
    )
    return PassageDrawing(
        linked_view(shown, [case.passage], [""], subject=case.question),
        f'<div class="mb-card mb-picker"><div class="mb-scroll">{rows}</div></div>',
        word_heatmap(case, method, best),
        heatmaps.sentence_heatmap(read.sentence_attention, read.probabilities),
        side_by_side(results, shown, reference),
    )


def word_heatmap(case: PassageCase, method: str, index: int) -> go.Figure:
    weights = _reading(case, method).word_attention(index)
    chart = heatmaps.word_heatmap(whole_words(case.question), whole_words(case.texts[index]), weights)
    return chart.update_layout(title={"text": f"Sentence {index + 1}", "font_size": 14})


def _reading(case: PassageCase, method: str) -> Reading:
    """A baseline has no attention, so it is drawn beside the default model's."""
    return reading(case, PAPER if method == "hscm" else EXTENDED)
