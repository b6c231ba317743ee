"""Turns a data set into the examples that a recipe trains on."""

import random
from pathlib import Path

from summarizers.errors import InputError
from summarizers.report.drafts import model_input
from training.answer_examples import paragraph_examples, sentence_examples
from training.check_examples import check_examples
from training.data.reports import FILES, read_reports
from training.kit.recipe import Recipe
from training.kit.train import Example
from training.leaflet_examples import answer_examples, purpose_examples
from training.line_examples import line_examples, lone_line_examples, route_examples
from training.question_examples import labelled_examples, writer_examples
from training.report_examples import role_examples

_OTHER_DATA = (
    "ans-sentences",
    "ans-paragraphs",
    "leaflet-purposes",
    "leaflet-answers",
    "question-labels",
    "meqsum",
    "meqsum-and-written",
    "message-lines",
    "message-routes",
    "written-reports",
    "written-twins",
)
_LABELS = {"all": (0, 1), "normal": (1,), "abnormal": (0,)}
# Many pasted reports have no background, so the models also learn to do without.
_SHARE_WITHOUT_BACKGROUND = 0.15


def recipe_examples(recipe: Recipe, data_dir: Path, split: str) -> list[Example]:
    if recipe.data == "ans-sentences":
        return sentence_examples(recipe, data_dir, split)
    if recipe.data == "leaflet-purposes":
        return purpose_examples(data_dir, split)
    if recipe.data == "leaflet-answers":
        return answer_examples(recipe, split)
    if recipe.data == "ans-paragraphs":
        return paragraph_examples(data_dir, split)
    if recipe.data == "question-labels":
        return labelled_examples(recipe, data_dir, split)
    if recipe.data == "written-twins":
        return check_examples(recipe, split)
    if recipe.data == "message-lines":
        return (line_examples if recipe.kind == "tagger" else lone_line_examples)(recipe, data_dir, split)
    if recipe.data == "message-routes":
        return route_examples(recipe, split)
    if recipe.data == "written-reports":
        return role_examples(recipe, split)
    if recipe.data in ("meqsum", "meqsum-and-written"):
        return writer_examples(recipe, data_dir, split)
    if recipe.data not in FILES or recipe.examples not in _LABELS:
        raise InputError(
            f"A recipe's data is one of {[*FILES, *_OTHER_DATA]}, and its examples one of {list(_LABELS)}."
        )
    draw = random.Random(recipe.seed)
    return [
        Example(
            model_input(case.findings, "" if draw.random() < _SHARE_WITHOUT_BACKGROUND else case.background),
            case.impression,
            int(case.starts_with_no),
        )
        for case in read_reports(data_dir, split, recipe.data)
        if case.starts_with_no in _LABELS[recipe.examples]
    ]
