"""Examples for the two models that both answer tasks share."""

import random
from collections.abc import Iterator
from pathlib import Path

from summarizers.composing.inputs import answer_input, purpose_input
from summarizers.composing.purposes import LABELS
from summarizers.text.sentences import split_sentences
from summarizers.text.words import topic_stems
from training.data.passages import fold_of, read_abstract_parts
from training.data.written_leaflets import LeafletLine, WrittenLeaflet, read_written_leaflets
from training.kit.recipe import Recipe
from training.kit.train import Example

# The first that a section's label holds gives its purpose.
_SECTIONS = {
    "CONCLUSION": "K",
    "RESULT": "R",
    "METHOD": "M",
    "BACKGROUND": "B",
    "OBJECTIVE": "B",
    "PURPOSE": "B",
}
_ABSTRACT_FOLDS = 5
_MOST_PER_SECTION = 2
_ALIKE, _OTHERS = 3, 3


def labelled_sentences(data_dir: Path, split: str) -> list[tuple[str, str]]:
    """What the model reads of each sentence, and the letters of its purposes."""
    written = {
        purpose_input(line.lead_in, line.text): line.purposes
        for leaflet in read_written_leaflets(split)
        for line in leaflet.lines
    }
    return [*written.items(), *(_abstract_sentences(data_dir) if split == "train" else ())]


def _abstract_sentences(data_dir: Path) -> Iterator[tuple[str, str]]:
    """A fifth of PubMedQA-L outside its test split, labelled by the authors' own section headings."""
    draw = random.Random(0)
    for question, label, text in read_abstract_parts(data_dir):
        named = [purpose for name, purpose in _SECTIONS.items() if name in label]
        if len(named) == 1 and fold_of(question, _ABSTRACT_FOLDS) == 0:
            sentences = split_sentences([text])
            for sentence in draw.sample(sentences, min(_MOST_PER_SECTION, len(sentences))):
                yield purpose_input("", sentence.text), named[0]


def purpose_examples(data_dir: Path, split: str) -> list[Example]:
    return [
        Example(text, "", [float(label in purposes) for label in LABELS])
        for text, purposes in labelled_sentences(data_dir, split)
    ]


def answer_examples(recipe: Recipe, split: str) -> list[Example]:
    draw = random.Random(recipe.seed)
    return [
        Example(
            question, "", int(letter in line.answers), answer_input(line.heading, line.lead_in, line.text)
        )
        for leaflet in read_written_leaflets(split)
        for question, letter in leaflet.questions.items()
        for line in _candidates(leaflet, question, draw)
    ]


def _candidates(leaflet: WrittenLeaflet, question: str, draw: random.Random) -> list[LeafletLine]:
    """The sentences that answer, those that only share the question's words, and a few others."""
    letter, asked = leaflet.questions[question], set(topic_stems(question))
    lead_ins = {line.lead_in for line in leaflet.lines}
    lines = [line for line in leaflet.lines if not line.is_heading and line.text not in lead_ins]
    wrong = [line for line in draw.sample(lines, len(lines)) if letter not in line.answers]
    wrong.sort(key=lambda line: -len(asked.intersection(topic_stems(f"{line.heading} {line.text}"))))
    others = draw.sample(wrong[_ALIKE:], min(_OTHERS, len(wrong[_ALIKE:])))
    return [*(line for line in lines if letter in line.answers), *wrong[:_ALIKE], *others]
