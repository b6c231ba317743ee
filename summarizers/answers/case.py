"""Everything about a case that doesn't depend on the settings, so that re-ranking runs no model."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from summarizers.answers.chain import tf_isf_similarity
from summarizers.answers.estimators import ESTIMATORS, Estimator, candidates
from summarizers.answers.paragraph import WRITER, model_input
from summarizers.answers.stack import stack_features
from summarizers.composing.case import AskedCase
from summarizers.composing.conflicts import Sides, find_conflicts
from summarizers.errors import InputError
from summarizers.models import encoders
from summarizers.models.generation import generate
from summarizers.models.usage import keep, kept
from summarizers.results import Progress, no_progress
from summarizers.text.checks import MAX_QUESTION_CHARACTERS, check_text, checked_sentences
from summarizers.text.gist import gist
from summarizers.text.words import topic_stems

MAX_ANSWERS = 200


@dataclass(kw_only=True)
class AnswersCase(AskedCase):
    answers: tuple[str, ...]
    estimates: dict[str, Any] = field(default_factory=dict)
    _drafts: dict[str, Any] = field(default_factory=dict)

    def estimate(self, name: str) -> np.ndarray:
        return keep(self.estimates, name, lambda: self._estimated(ESTIMATORS[name]))

    def _estimated(self, estimator: Estimator) -> np.ndarray:
        texts, reverse = candidates(self.sentences, estimator.layout), estimator.layout == "reverse"
        return encoders.relevance(self.question, texts, self.progress, role=estimator.role, reverse=reverse)

    def draft(self, chosen: Sequence[int]) -> str:
        """The writing model's paragraph from these sentences, unchecked."""
        source = model_input(self.question, [self.texts[index] for index in chosen])
        written = keep(self._drafts, source, lambda: generate(WRITER, source, self.progress))
        return " ".join(beams[0].text for beams in written)

    @property
    def local(self) -> np.ndarray:
        return self.estimate("local")

    @property
    def relevance(self) -> np.ndarray:
        return self.local

    @kept
    def conflicts(self) -> list[Sides]:
        return find_conflicts(self.inquiry) if self.absence.is_answered else []

    @kept
    def features(self) -> list[np.ndarray]:
        return stack_features(
            self.question, self.sentences, self.local, self.estimate("context"), self.word_similarity
        )

    @cached_property
    def word_similarity(self) -> np.ndarray:
        return tf_isf_similarity(self.texts)

    @kept
    def embedding_similarity(self) -> np.ndarray:
        return self._embeddings[1:] @ self._embeddings[1:].T

    @kept
    def question_similarity(self) -> np.ndarray:
        return self._embeddings[1:] @ self._embeddings[0]

    @kept
    def _embeddings(self) -> np.ndarray:
        return encoders.embed([self.question, *self.texts], self.progress)


def read_case(question: str, answers: Sequence[str], progress: Progress = no_progress) -> AnswersCase:
    """Checks and splits a case. Blank answers keep their place, so `document` indexes the list as given."""
    check_text(question, "The question", limit=MAX_QUESTION_CHARACTERS)
    if not isinstance(answers, list | tuple) or not all(isinstance(answer, str) for answer in answers):
        raise InputError("The answers must be a list of texts.")
    if len(answers) > MAX_ANSWERS:
        raise InputError(f"There are {len(answers):,} answers, and the limit is {MAX_ANSWERS}.")
    if not any(answer.strip() for answer in answers):
        raise InputError("There is no answer to summarize. Add at least one.")
    sentences = checked_sentences(answers, "The answers have")
    for number, answer in enumerate(answers, 1):
        if answer.strip():
            check_text(answer, f"Answer {number}")
    if not any(topic_stems(sentence.text) for sentence in sentences):
        raise InputError("There is nothing to summarize: the answers have no content words.")
    asked, notices = gist(question, sentences)
    return AnswersCase(
        question=asked, answers=tuple(answers), sentences=sentences, progress=progress, notices=notices
    )
