"""Runs an HSCM on a passage. Only its methods import this, and with it torch."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from summarizers.models.loading import load_with
from summarizers.models.roles import Role
from summarizers.models.usage import keep
from summarizers.passage.case import PassageCase
from summarizers.passage.coverage import Grams, coverage_scores, read_grams
from summarizers.passage.features import sentence_features
from summarizers.passage.hscm import HSCM, Encoded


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


def reading(case: PassageCase, role: Role) -> Reading:
    def read() -> Reading:
        model = load_with(_load_hscm, role, case.progress)
        encoded = encode(case, model.config.embeddings, with_features=bool(model.config.features))
        return read_by(model, case, encoded)

    return keep(case.readings, role, read)


def encode(case: PassageCase, embeddings: str, *, with_features: bool) -> Encoded:
    vectors = case.vectors(embeddings)
    features = torch.zeros(len(case.texts), 0)
    if with_features:
        features = sentence_features(case.question, case.sentences, vectors, case.relevance)
    return Encoded(vectors[0], vectors[1:], features)


def grams_of(case: PassageCase, encoded: Encoded, probabilities: np.ndarray) -> Grams:
    return read_grams(case.question, case.texts, [encoded.question, *encoded.sentences], probabilities)


@torch.no_grad()
def read_by(model: HSCM, case: PassageCase, encoded: Encoded) -> Reading:
    output = model([encoded])
    scores = probabilities = output.logits[0].double().sigmoid().numpy()
    if model.coverage and (grams := grams_of(case, encoded, probabilities)).names:
        scores = coverage_scores(grams, model.coverage(grams.features).sigmoid().numpy(), case.relevance)
    return Reading(model, encoded, probabilities, scores, output.attention[0].numpy())


def _load_hscm(folder: str) -> HSCM:
    return HSCM.from_folder(Path(folder))
