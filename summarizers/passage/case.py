"""Everything about a passage that doesn't depend on the settings, so that changing one runs no model."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from summarizers.composing.case import AskedCase
from summarizers.errors import InputError
from summarizers.models import encoders
from summarizers.models.roles import EMBEDDER, Role
from summarizers.models.usage import keep, kept
from summarizers.results import Progress, no_progress
from summarizers.text.checks import MAX_QUESTION_CHARACTERS, check_text, checked_sentences
from summarizers.text.gist import gist
from summarizers.text.words import topic_stems

if TYPE_CHECKING:
    from torch import Tensor


@dataclass(kw_only=True)
class PassageCase(AskedCase):
    passage: str
    _vectors: dict[str, Any] = field(default_factory=dict)
    readings: dict[Role, Any] = field(default_factory=dict)
    explanations: dict[Role, Any] = field(default_factory=dict)

    @kept
    def relevance(self) -> np.ndarray:
        return encoders.relevance(self.question, self.texts, self.progress)

    @kept
    def embeddings(self) -> np.ndarray:
        """The question's, then each sentence's: the mean of the word vectors that HSCM reads too."""
        means = np.stack([words.mean(dim=0).double().numpy() for words in self.vectors(EMBEDDER.model_name)])
        return means / np.linalg.norm(means, axis=1, keepdims=True).clip(1e-12)

    def vectors(self, embeddings: str) -> "list[Tensor]":
        from summarizers.models.word_vectors import word_vectors  # imports torch

        texts = [self.question, *self.texts]
        return keep(self._vectors, embeddings, lambda: word_vectors(embeddings, texts, self.progress))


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
