"""What each part of a message is for, and where the whole should go, according to trained encoders.

The line model reads the sentences together, so a fever is judged with an age that stands before it.
It is easily swayed by a line's company, so the sign model reads each line alone, and the two are weighed.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from summarizers.models import encoders
from summarizers.models.roles import CLASSIFIER, TAGGER, WEIGHTS, Role
from summarizers.question.result import PERSONS, ROUTES
from summarizers.results import Progress, no_progress

LINE_MODEL = Role("message line model", "MEDBRIEF_QUESTION_LINES", str(WEIGHTS / "question-lines"), TAGGER)
SIGN_MODEL = Role(
    "message sign model", "MEDBRIEF_QUESTION_SIGNS", str(WEIGHTS / "question-signs"), CLASSIFIER
)
ROUTE_MODEL = Role(
    "message route model", "MEDBRIEF_QUESTION_ROUTES", str(WEIGHTS / "question-routes"), CLASSIFIER
)
# The sign model has the first three. "opens" marks a line's first word, and so cuts a run-on sentence.
LABELS = ("ask", "danger", "fact", "opens")
MESSAGE_LABELS = (*ROUTES, *PERSONS)
# For an ask, a danger sign and a fact. The two miss different signs, so the more alarmed counts for more.
_HIGHER_SHARE = np.array([0.5, 0.7, 0.5])
_SUREST = 0.999


@dataclass(frozen=True)
class LineChances:
    ask: float = 0
    danger: float = 0
    fact: float = 0


@dataclass(frozen=True)
class Tags:
    """`starts` has the place of each token in the text, and `logits` a row for each."""

    starts: np.ndarray
    logits: np.ndarray

    def over(self, start: int, end: int) -> dict[str, float]:
        """Each label's probability for a stretch, pooled as in training."""
        rows = self.logits[slice(*np.searchsorted(self.starts, (start, end)))]
        chances = 1 / (1 + np.exp(-rows.mean(axis=0))) if len(rows) else np.zeros(len(LABELS))
        return dict(zip(LABELS, chances.tolist(), strict=True))


def read_tags(text: str, windows: Sequence[tuple[int, int]], progress: Progress = no_progress) -> Tags:
    """`windows` are the stretches of `text` to read at once, in order."""
    read = encoders.token_logits(LINE_MODEL, [text[start:end] for start, end in windows], progress)
    starts = [
        offsets[:, 0] + start for (start, _), (offsets, _) in zip(windows, read, strict=True) if len(offsets)
    ]
    logits = [own for _, own in read if len(own)]
    return Tags(np.concatenate([np.zeros(0), *starts]), np.concatenate([np.zeros((0, len(LABELS))), *logits]))


def line_chances(
    text: str, spans: Sequence[tuple[int, int]], tags: Tags, progress: Progress = no_progress
) -> list[LineChances]:
    """The weighted mean of the two models' log odds, for each span of the text."""
    alone = encoders.label_probabilities(
        SIGN_MODEL, [text[start:end].strip() for start, end in spans], progress
    )
    together = np.reshape([list(tags.over(*span).values())[:3] for span in spans], alone.shape)
    lower, higher = _odds(np.sort([together, alone], axis=0))
    odds = higher**_HIGHER_SHARE * lower ** (1 - _HIGHER_SHARE)
    return [LineChances(*row) for row in (odds / (1 + odds)).tolist()]


def message_chances(text: str, progress: Progress = no_progress) -> dict[str, float]:
    """The chance of each route and each person."""
    [chances] = encoders.label_probabilities(ROUTE_MODEL, [text], progress).tolist()
    return dict(zip(MESSAGE_LABELS, chances, strict=True))


def _odds(chances: np.ndarray) -> np.ndarray:
    chances = chances.clip(1 - _SUREST, _SUREST)
    return chances / (1 - chances)
