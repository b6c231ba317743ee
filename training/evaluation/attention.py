"""What training the projection before HSCM's word attention does to its summaries and to its heatmap."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from summarizers.composing.reply import reply
from summarizers.methods import Settings
from summarizers.metrics import markdown_table
from summarizers.models.word_vectors import whole_words
from summarizers.passage.hscm import HSCM
from summarizers.passage.reading import read_by
from summarizers.passage.result import PassageSummary
from training.data.passages import read_passages
from training.evaluation.passage import TRAINED, fit_aside, fold_models, length_of, shipped_recipe, summary_by
from training.evaluation.scoring import rouge_table
from training.hscm import HscmRecipe, Labelled, prepare, untrained

# The scale brings the dot product of two unit-variance vectors of 384 numbers down to 10 at most.
FROZEN = {"attention_scale": 0.026}
PROJECTED = {"projection": 100}


def evaluate(data_dir: Path, split: str) -> str:
    """Cross-validated on PubMedQA-L alone. Both models of a fold see the same batches."""
    examples = prepare(shipped_recipe("hscm-plus"), read_passages(data_dir, "pubmedqa"))
    parts = []
    for name in TRAINED:
        frozen, projected = (replace(shipped_recipe(name), model=own) for own in (FROZEN, PROJECTED))
        models = {
            "frozen": fold_models(examples, partial(fit_aside, frozen)),
            "before training": fold_models(examples, partial(untrained, projected)),
            "trained": fold_models(examples, partial(fit_aside, projected)),
        }
        parts += [name, score_tables(projected, examples, models), heatmap_table(examples, models)]
    return "\n\n".join(parts)


def score_tables(recipe: HscmRecipe, examples: Sequence[Labelled], models: Mapping[str, list[HSCM]]) -> str:
    """`models` gives each example the model that didn't see it."""
    alone: dict[str, list[str]] = {"frozen": [], "trained": []}
    composed: dict[str, list[str]] = {name: [] for name in alone}
    length = length_of(recipe)
    for name in alone:
        for model, example in zip(models[name], examples, strict=True):
            scores = read_by(model, example.analysis, example.encoded).scores
            alone[name].append(summary_by(example, scores, length))
            composed[name].append(
                reply(PassageSummary, example.analysis, scores, Settings(""), length).summary
            )
    references = [example.case.reference for example in examples]
    return "\n\n".join(
        f"{title}\n\n{rouge_table(outputs, references, against='frozen')}"
        for title, outputs in [
            ("By the scores alone", alone),
            ("With the short answer and cautions", composed),
        ]
    )


def heatmap_table(examples: Sequence[Labelled], models: Mapping[str, list[HSCM]]) -> str:
    """A row of a heatmap is one question word's weights over one sentence. They sum to one."""
    rows = {name: _heatmap_rows(examples, own) for name, own in models.items()}
    repeats = [
        np.array([word == asked for word in whole_words(text.lower())])
        for example in examples
        for text in example.analysis.texts
        for asked in whole_words(example.analysis.question.lower())
    ]
    table = []
    for name, own in rows.items():
        pairs = {other: list(zip(own, rows[other], strict=True)) for other in ("frozen", "before training")}
        shares = [
            *(np.mean([abs(a - b).sum() / 2 for a, b in both]) for both in pairs.values()),
            np.mean([a.argmax() != b.argmax() for a, b in pairs["frozen"]]),
            np.mean([row.max() for row in own]),
            np.mean([row[same].sum() for row, same in zip(own, repeats, strict=True) if same.any()]),
        ]
        table.append([name, *(f"{share:.0%}" for share in shares)])
    columns = ["Weight moved from frozen", "From before training", "Another strongest word than frozen"]
    return markdown_table(
        ["Attention", *columns, "On the strongest word", "On the same word, if there"], table
    )


def _heatmap_rows(examples: Sequence[Labelled], models: Sequence[HSCM]) -> list[np.ndarray]:
    return [
        row
        for example, model in zip(examples, models, strict=True)
        for sentence in example.encoded.sentences
        for row in model.word_attention(example.encoded.question, sentence).numpy()
    ]
