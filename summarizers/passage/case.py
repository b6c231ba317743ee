"""Everything about a passage that doesn't depend on the settings, so that changing one runs no model."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from summarizers.composing.case import AskedCase
from summarizers.errors import InputError
from summarizers.models import encoders
from summarizers.models.roles import EMBEDDER, Role
from summarizers.results import Progress, no_progress
from summarizers.text.checks import MAX_QUESTION_CHARACTERS, check_text, checked_sentences
from summarizers.text.gist import gist
from summarizers.text.words import topic_stems

if TYPE_CHECKING:
    from torch import Tensor

    from summarizers.passage.reading import Reading


@dataclass(kw_only=True)
class PassageCase(AskedCase):
    passage: str
    _vectors: "dict[str, list[Tensor]]" = field(default_factory=dict)
    readings: "dict[Role, Reading]" = field(default_factory=dict)

    @cached_property
    def relevance(self) -> np.ndarray:
        return encoders.relevance(self.question, self.texts, self.progress)

    @cached_property
    def embeddings(self) -> np.ndarray:
        """The question's, then each sentence's: the mean of the word vectors that HSCM reads too."""
        means = np.stack([words.mean(dim=0).double().numpy() for words in self.vectors(EMBEDDER.model_name)])
        return means / np.linalg.norm(means, axis=1, keepdims=True).clip(1e-12)

    def vectors(self, embeddings: str) -> "list[Tensor]":
        from summarizers.models.word_vectors import word_vectors  # imports torch

        if embeddings not in self._vectors:
            self._vectors[embeddings] = word_vectors(embeddings, [self.question, *self.texts], self.progress)
        return self._vectors[embeddings]


def read_case(question: str, passage: str, progress: Progress = no_progress) -> PassageCase:
    check_text(question, "The question", limit=MAX_QUESTION_CHARACTERS)
    check_text(passage, "The passage")
    sentences = checked_sentences([passage], "The passage has")
    if not any(topic_stems(sentence.text) for sentence in sentences):
        raise InputError("There is nothing to summarize: the passage has no content words.")
    asked, notices = gist(question, sentences)
    return PassageCase(
        question=asked, passage=passage, sentences=sentences, progress=progress, notices=notices
    )
