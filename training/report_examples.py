"""Examples for the report sentence model."""

import random
from collections.abc import Iterator

from summarizers.report.sentence_model import LABELS, sentence_input
from training.data.written_reports import WrittenReport, read_written_reports
from training.kit.recipe import Recipe
from training.kit.train import Example

# Many pasted reports have no title.
_SHARE_WITHOUT_EXAM = 0.5
_JOINTS = (", ", " and ", "; ", " ", " ", ", but ")
_SENTENCES_PER_PAIR = 8


def role_examples(recipe: Recipe, split: str) -> list[Example]:
    draw = random.Random(recipe.seed)
    return [
        Example(
            sentence_input("" if draw.random() < _SHARE_WITHOUT_EXAM else report.exam, subheading, text),
            "",
            [float(label == own) for own in LABELS],
        )
        for report in read_written_reports(split)
        for label, subheading, text in _labelled(report, draw)
    ]


def _labelled(report: WrittenReport, draw: random.Random) -> Iterator[tuple[str, str, str]]:
    for sentence in report.sentences:
        yield sentence.label, sentence.subheading * (draw.random() < 0.5), sentence.text
    if report.indication:
        yield "T", "", report.indication
    if draw.random() < 0.3:
        yield "T", "", report.exam
    yield from _joined(report, draw)


def _joined(report: WrittenReport, draw: random.Random) -> Iterator[tuple[str, str, str]]:
    """A normal sentence joined to another keeps the other's label: a normal clause clears nothing."""
    plain = [sentence for sentence in report.sentences if ":" not in sentence.text]
    normal, abnormal = ([s for s in plain if s.label in labels] for labels in ("NP", "CK"))
    for _ in range(len(plain) // _SENTENCES_PER_PAIR if normal else 0):
        other = draw.choice(abnormal if abnormal and draw.random() < 0.6 else normal)
        pair = draw.sample([draw.choice(normal), other], 2)
        yield other.label, "", draw.choice(_JOINTS).join(sentence.text.rstrip(".") for sentence in pair)
