"""Draws the sentences that answer a question, and the attention behind them."""

from typing import NamedTuple

import plotly.graph_objects as go

from summarizers.models.word_vectors import whole_words
from summarizers.passage.case import PassageCase
from summarizers.passage.methods import EXTENDED, PAPER
from summarizers.passage.reading import Reading, reading
from summarizers.passage.result import PassageSummary
from summarizers.ui import heatmaps
from summarizers.ui.markup import escape
from summarizers.ui.reply_view import reply_view


class PassageDrawing(NamedTuple):
    summary: str
    picker: str
    words: go.Figure
    sentences: go.Figure


def draw(case: PassageCase, shown: PassageSummary, picked: int | None = None) -> PassageDrawing:
    """The word attention is that of the `picked` sentence, or else of the likeliest."""
    read = _reading(case, shown.method)
    picked = int(read.probabilities.argmax()) if picked is None else picked
    rows = "".join(
        f'<button type="button" data-wish="sentence" data-value="{index}" '
        f'aria-pressed="{str(index == picked).lower()}" '
        f'class="{"mb-chosen" if sentence.selected else ""}">'
        f"<b>{index + 1}</b><span>{escape(text)}<small>{escape(sentence.reason)}</small></span>"
        f'<meter value="{sentence.score:.4f}"></meter><i>{sentence.score:.2f}</i></button>'
        for index, (sentence, text) in enumerate(zip(shown.sentences, case.texts, strict=True))
    )
    return PassageDrawing(
        reply_view(shown, [case.passage], [""], subject=case.question),
        f'<div class="mb-card mb-picker"><div class="mb-scroll">{rows}</div></div>',
        word_heatmap(case, shown.method, picked),
        heatmaps.sentence_heatmap(read.sentence_attention, read.probabilities),
    )


def word_heatmap(case: PassageCase, method: str, index: int) -> go.Figure:
    weights = _reading(case, method).word_attention(index)
    chart = heatmaps.word_heatmap(whole_words(case.question), whole_words(case.texts[index]), weights)
    return chart.update_layout(title={"text": f"Sentence {index + 1}", "font_size": 14})


def _reading(case: PassageCase, method: str) -> Reading:
    """A baseline has no attention, so it is drawn beside the default model's."""
    return reading(case, PAPER if method == "hscm" else EXTENDED)
