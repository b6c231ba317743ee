"""What the cases of both answer tasks share."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from summarizers.composing.absence import Absence, read_absence
from summarizers.composing.cautions import Cautions
from summarizers.composing.inquiry import Inquiry
from summarizers.composing.text import ReadText
from summarizers.models.usage import kept
from summarizers.results import Progress, no_progress
from summarizers.text.sentences import SourceSentence
from summarizers.text.words import Wording


@dataclass(kw_only=True)
class AskedCase(ABC):
    """A checked case. Each model runs when its result is first needed, and only then.

    `question` is what the models read of it, and `notices` says so if that isn't all.
    """

    question: str
    sentences: list[SourceSentence]
    progress: Progress = no_progress
    notices: tuple[str, ...] = ()

    @property
    @abstractmethod
    def relevance(self) -> np.ndarray:
        """The chance that each sentence, read alone, bears on the question."""

    @cached_property
    def text(self) -> ReadText:
        return ReadText(self.sentences, self._tell)

    @cached_property
    def cautions(self) -> Cautions:
        return Cautions(self.text)

    @kept
    def inquiry(self) -> Inquiry:
        return Inquiry(self.question, self.cautions, self.relevance)

    @kept
    def absence(self) -> Absence:
        return read_absence(self.inquiry)

    @property
    def texts(self) -> list[str]:
        return self.text.texts

    @property
    def wordings(self) -> list[Wording]:
        return self.text.wordings

    def _tell(self, done: float, step: str) -> None:
        """The page gives a case another `progress` for each request."""
        self.progress(done, step)
