"""The focus, the types and the generators' candidates (Zhu et al. 2021, section 6)."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from summarizers.models.encoders import best_span, label_probabilities
from summarizers.models.generation import Candidate, generate_all
from summarizers.models.roles import CLASSIFIER, POINTER, WEIGHTS, Role
from summarizers.models.usage import kept, note_roles
from summarizers.question.reading import Message
from summarizers.results import ModelUsed, Progress, no_progress
from summarizers.text.rules import patterns

TYPES = tuple(patterns(__package__, "question_types"))
_INSTRUCTION = "Write the short question that this patient is asking. Use only the patient's words."


def _role(name: str, title: str, auto_class: str = "") -> Role:
    return Role(
        title,
        f"MEDBRIEF_QUESTION_{name.upper()}",
        str(WEIGHTS / f"question-{name}"),
        auto_class,
        _INSTRUCTION,
    )


FOCUS = _role("focus", "focus model", POINTER)
TYPE = _role("type", "type model", CLASSIFIER)
PLAIN = _role("plain", "plain question writer")
CONDITIONED = _role("conditioned", "question writer")


def type_names(probabilities: np.ndarray) -> tuple[str, ...]:
    """Each type that is likelier than not, and always the likeliest."""
    return tuple(
        TYPES[i] for i in np.argsort(-probabilities) if probabilities[i] >= min(0.5, probabilities.max())
    )


@dataclass
class QuestionCase:
    """Each model runs when its result is first needed, and only then. `read_by` read the `message`."""

    message: Message
    progress: Progress = no_progress
    written: dict[Role, list[Candidate]] = field(default_factory=dict)
    read_by: frozenset[ModelUsed] = frozenset()

    @kept
    def focus(self) -> str:
        start, end = best_span(FOCUS, self.message.core_text, self.progress)
        return self.message.core_text[start:end]

    @kept
    def type_probabilities(self) -> np.ndarray:
        return label_probabilities(TYPE, [self.message.core_text], self.progress)[0]

    def source(self, role: Role) -> str:
        """What a generator reads, in training and in use."""
        if role is PLAIN:
            return self.message.core_text
        types = ",".join(type_names(self.type_probabilities))
        return f"SUBJECT:{self.focus};{types} MESSAGE:{self.message.core_text}"

    def beams(self, role: Role) -> list[Candidate]:
        write_together([self], role)
        note_roles(role, *(() if role is PLAIN else (FOCUS, TYPE)))  # it may have been written in a batch
        return self.written[role]


def write_together(cases: Sequence[QuestionCase], role: Role) -> None:
    """A case's first candidate is the model's own best."""
    waiting = [case for case in cases if role not in case.written]
    if waiting:
        written = generate_all(role, [case.source(role) for case in waiting], cases[0].progress)
        for case, pieces in zip(waiting, written, strict=True):
            case.written[role] = [candidate for piece in pieces for candidate in piece]
