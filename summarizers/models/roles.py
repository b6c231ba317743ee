"""The jobs that models do. Naming one loads nothing."""

import os
from dataclasses import dataclass
from pathlib import Path

WEIGHTS = Path(__file__).parent.parent / "weights"
CLASSIFIER = "AutoModelForSequenceClassification"
POINTER = "AutoModelForQuestionAnswering"
TAGGER = "AutoModelForTokenClassification"


@dataclass(frozen=True)
class Role:
    """A job for a model. The host can give it to another Hub name or folder through `variable`.

    An encoder is read with `auto_class`. A chat model that writes is told the `instruction`.
    """

    title: str
    variable: str
    default: str
    auto_class: str = "AutoModel"
    instruction: str = ""

    @property
    def model_name(self) -> str:
        return os.environ.get(self.variable) or self.default


SCORER = Role("relevance model", "MEDBRIEF_SCORER", "cross-encoder/ms-marco-MiniLM-L6-v2", CLASSIFIER)
EMBEDDER = Role("embedding model", "MEDBRIEF_EMBEDDER", "sentence-transformers/all-MiniLM-L6-v2")
