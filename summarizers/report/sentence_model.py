"""What each sentence is for, according to a trained encoder and the ranker."""

from collections.abc import Sequence

import numpy as np

from summarizers.models import encoders
from summarizers.models.roles import CLASSIFIER, WEIGHTS, Role
from summarizers.report.lines import Chances
from summarizers.results import Progress, no_progress

SENTENCE_MODEL = Role(
    "report sentence model", "MEDBRIEF_REPORT_SENTENCES", str(WEIGHTS / "report-sentences"), CLASSIFIER
)
# Critical, key, detail, incidental, pertinent normal, normal, recommendation, technique and heading.
LABELS = "CKDIPNRTH"
_CONTEXT_WORDS = 10
_RANKERS_SHARE = 0.6


def sentence_input(exam: str, subheading: str, sentence: str) -> str:
    """What the model reads, in training and in use. Letter case and a full stop make no difference."""
    exam, subheading = (" ".join(text.split()[:_CONTEXT_WORDS]).rstrip(" .:") for text in (exam, subheading))
    return f"{exam} | {subheading}{': ' * bool(subheading)}{sentence.rstrip(' .')}".lower()


def read_labels(inputs: Sequence[str], progress: Progress = no_progress) -> dict[str, np.ndarray]:
    """The encoder's probability of each label, for each input."""
    distinct = list(dict.fromkeys(inputs))
    return dict(zip(distinct, encoders.label_probabilities(SENTENCE_MODEL, distinct, progress), strict=True))


def chances_of(labels: np.ndarray) -> Chances:
    shares = dict(zip(LABELS, labels / max(labels.sum(), 1e-12), strict=True))
    return Chances(*(float(shares[label]) for label in "CKDIPR"))


def blended(encoders_labels: np.ndarray, rankers_labels: np.ndarray) -> Chances:
    """Their weighted geometric mean."""
    return chances_of(encoders_labels ** (1 - _RANKERS_SHARE) * rankers_labels**_RANKERS_SHARE)
