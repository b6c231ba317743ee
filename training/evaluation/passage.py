"""Scores HSCM by cross-validation, so that no case is scored by a model that saw its question."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from summarizers.passage.hscm import HSCM
from summarizers.passage.methods import BASELINE_LENGTH, EXTENDED_LENGTH, METHODS, PAPER_LENGTH
from summarizers.passage.reading import read_by
from summarizers.results import Summary
from summarizers.selection import Length, extract
from summarizers.text.words import topic_stems
from training.data.passages import fold_of, read_passages
from training.evaluation.scoring import rouge_table
from training.hscm import HscmRecipe, Labelled, fit, prepare
from training.kit.recipe import from_settings, read_settings

FOLDS = 5
TRAINED = ("hscm", "hscm-plus")
ABLATIONS = {
    "whole model": {},
    "no sequential decoder": {"sequential_decoder": False},
    "no compare-aggregate": {"word_level": False, "sentence_level": False},
    "no word level": {"word_level": False},
    "no sentence level": {"sentence_level": False},
}


def evaluate(data_dir: Path, split: str) -> str:
    """The test split is scored with the shipped weights."""
    recipes = {name: shipped_recipe(name) for name in TRAINED}
    sources = ["pubmedqa-test"] if split == "test" else recipes[METHODS.default].data
    examples = prepare(
        recipes[METHODS.default], [case for source in sources for case in read_passages(data_dir, source)]
    )
    outputs = defaultdict(list)
    for example in examples:
        for name, summary in _untrained(example):
            outputs[name].append(summary)
    for name, recipe in recipes.items():
        shipped = (METHODS.run(example.analysis, METHODS.settings(name)).summary for example in examples)
        outputs[name] = list(shipped) if split == "test" else _cross_validate(recipe, examples)
    outputs["oracle"] = [" ".join(np.array(e.analysis.texts)[e.labels.bool().numpy()]) for e in examples]

    parts = []
    for source in sources:
        rows = [index for index, example in enumerate(examples) if example.case.source == source]
        chosen = {name: [texts[row] for row in rows] for name, texts in outputs.items()}
        table = rouge_table(chosen, [examples[row].case.reference for row in rows], against=METHODS.default)
        parts.append(f"{source}: {len(rows)} cases\n\n{table}")
    return "\n\n".join(parts)


def evaluate_ablations(data_dir: Path, split: str) -> str:
    """Table 3 of Deng et al. 2020, cross-validated on PubMedQA-L alone."""
    recipe = shipped_recipe("hscm")
    examples = prepare(recipe, read_passages(data_dir, "pubmedqa"))
    outputs = {
        name: _cross_validate(replace(recipe, model=recipe.model | off), examples)
        for name, off in ABLATIONS.items()
    }
    return rouge_table(outputs, [example.case.reference for example in examples], against="whole model")


def shipped_recipe(name: str) -> HscmRecipe:
    return from_settings(HscmRecipe, read_settings(name))


def length_of(recipe: HscmRecipe) -> Length:
    return EXTENDED_LENGTH if recipe.extended else PAPER_LENGTH


def fold_models(examples: Sequence[Labelled], make: Callable[[list[Labelled]], HSCM]) -> list[HSCM]:
    """For each example, the model that was made without its fold."""
    folds = [fold_of(example.case.question, FOLDS) for example in examples]
    models = {
        fold: make([example for example, own in zip(examples, folds, strict=True) if own != fold])
        for fold in sorted(set(folds))
    }
    return [models[fold] for fold in folds]


def fit_aside(recipe: HscmRecipe, examples: Sequence[Labelled]) -> HSCM:
    with TemporaryDirectory() as folder, redirect_stdout(sys.stderr):  # the log is no part of the table
        return fit(recipe, examples, Path(folder))


def _cross_validate(recipe: HscmRecipe, examples: Sequence[Labelled]) -> list[str]:
    return [
        summary_by(own, read_by(model, own.analysis, own.encoded).scores, length_of(recipe))
        for model, own in zip(fold_models(examples, partial(fit_aside, recipe)), examples, strict=True)
    ]


def _untrained(example: Labelled) -> Iterator[tuple[str, str]]:
    asked = set(topic_stems(example.case.question))
    shared = np.array([len(asked & set(topic_stems(text))) for text in example.analysis.texts], dtype=float)
    yield "word overlap", summary_by(example, shared, BASELINE_LENGTH)
    for name in reversed(list(METHODS.local)):
        if name not in TRAINED:
            yield name, METHODS.run(example.analysis, METHODS.settings(name)).summary


def summary_by(example: Labelled, scores: np.ndarray, length: Length) -> str:
    return extract(Summary, "", example.analysis.sentences, example.analysis.wordings, scores, length).summary
