"""Everything about a passage that doesn't depend on the settings, so that changing one runs no model."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
import torch

from summarizers.errors import InputError
from summarizers.models import encoders
from summarizers.models.loading import EMBEDDER, WEIGHTS, Role, load_with
from summarizers.models.word_vectors import word_vectors
from summarizers.passage.coverage import Grams, coverage_scores, read_grams
from summarizers.passage.features import sentence_features
from summarizers.passage.hscm import HSCM, Encoded
from summarizers.results import Progress, no_progress
from summarizers.selection import wordings_of
from summarizers.text.checks import MAX_QUESTION_CHARACTERS, check_text, checked_sentences
from summarizers.text.sentences import SourceSentence
from summarizers.text.words import Wording, one_line, topic_stems

PAPER = Role("HSCM model", "MEDBRIEF_HSCM", str(WEIGHTS / "hscm"))
EXTENDED = Role("extended HSCM model", "MEDBRIEF_HSCM_PLUS", str(WEIGHTS / "hscm-plus"))


@dataclass(frozen=True)
class Reading:
    """What one HSCM made of a passage. `sentence_attention` is (sentences, sentences).

    `scores` rank the sentences. In the paper's model they are the `probabilities`.
    """

    model: HSCM
    encoded: Encoded
    probabilities: np.ndarray
    scores: np.ndarray
    sentence_attention: np.ndarray

    def word_attention(self, sentence: int) -> np.ndarray:
        return self.model.word_attention(self.encoded.question, self.encoded.sentences[sentence]).numpy()


@dataclass
class Analysis:
    """A checked case. Each model runs when its result is first needed, and only then."""

    question: str
    passage: str
    sentences: list[SourceSentence]
    progress: Progress = no_progress
    _vectors: dict[str, list[torch.Tensor]] = field(default_factory=dict)
    _readings: dict[Role, Reading] = field(default_factory=dict)

    @cached_property
    def texts(self) -> list[str]:
        return [one_line(sentence.text) for sentence in self.sentences]

    @cached_property
    def wordings(self) -> list[Wording]:
        return wordings_of(self.sentences)

    @cached_property
    def relevance(self) -> np.ndarray:
        return encoders.relevance(one_line(self.question), self.texts, self.progress)

    @cached_property
    def embeddings(self) -> np.ndarray:
        """The question's, then each sentence's: the mean of the word vectors that HSCM reads too."""
        means = [words.mean(dim=0) for words in self.vectors(EMBEDDER.model_name)]
        return torch.nn.functional.normalize(torch.stack(means)).double().numpy()

    def vectors(self, embeddings: str) -> list[torch.Tensor]:
        if embeddings not in self._vectors:
            self._vectors[embeddings] = word_vectors(
                embeddings, [one_line(self.question), *self.texts], self.progress
            )
        return self._vectors[embeddings]

    def encoded(self, embeddings: str, *, with_features: bool) -> Encoded:
        vectors = self.vectors(embeddings)
        features = torch.zeros(len(self.texts), 0)
        if with_features:
            features = sentence_features(self.question, self.sentences, vectors, self.relevance)
        return Encoded(vectors[0], vectors[1:], features)

    def reading(self, role: Role) -> Reading:
        if role not in self._readings:
            model = load_with(_load_hscm, role, self.progress)
            encoded = self.encoded(model.config.embeddings, with_features=bool(model.config.features))
            self._readings[role] = self.read_by(model, encoded)
        return self._readings[role]

    def grams(self, encoded: Encoded, probabilities: np.ndarray) -> Grams:
        return read_grams(self.question, self.texts, [encoded.question, *encoded.sentences], probabilities)

    @torch.no_grad()
    def read_by(self, model: HSCM, encoded: Encoded) -> Reading:
        output = model([encoded])
        scores = probabilities = output.logits[0].double().sigmoid().numpy()
        if model.coverage and (grams := self.grams(encoded, probabilities)).names:
            scores = coverage_scores(grams, model.coverage(grams.features).sigmoid().numpy(), self.relevance)
        return Reading(model, encoded, probabilities, scores, output.attention[0].numpy())


def _load_hscm(folder: str) -> HSCM:
    return HSCM.from_folder(Path(folder))


def analyze(question: str, passage: str, progress: Progress = no_progress) -> Analysis:
    check_text(question, "The question", limit=MAX_QUESTION_CHARACTERS)
    check_text(passage, "The passage")
    sentences = checked_sentences([passage], "The passage has")
    if not any(topic_stems(sentence.text) for sentence in sentences):
        raise InputError("There is nothing to summarize: the passage has no content words.")
    return Analysis(question, passage, sentences, progress)
