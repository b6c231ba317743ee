"""What each sentence is for, according to a small trained encoder."""

from collections.abc import Sequence

import numpy as np

from summarizers.models import encoders
from summarizers.models.roles import CLASSIFIER, WEIGHTS, Role
from summarizers.results import Progress

PURPOSES = Role("purposes model", "MEDBRIEF_LEAFLET_PURPOSES", str(WEIGHTS / "leaflet-purposes"), CLASSIFIER)
# training/data/written/leaflets/FORMAT.md explains the letters.
LABELS = "DALCUFXYBMRK"
REMEDY, CARE, LIMIT, WARNING, HELP, FACT, CHATTER, BELIEF, BACKGROUND, METHOD, RESULT, CONCLUSION = tuple(
    LABELS
)
CAUTION = LIMIT + WARNING + HELP
STUDY = BACKGROUND + METHOD + RESULT + CONCLUSION


def read_purposes(inputs: Sequence[str], progress: Progress) -> np.ndarray:
    """Each purpose's own probability, since a sentence may have two. Shape: (inputs, LABELS)."""
    rows = {text: row for row, text in enumerate(dict.fromkeys(inputs))}
    return encoders.label_probabilities(PURPOSES, list(rows), progress)[[rows[text] for text in inputs]]
