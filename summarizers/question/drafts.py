"""The focus, the types and the generators' candidates (Zhu et al. 2021, section 6)."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from summarizers.models.encoders import best_span, label_probabilities
from summarizers.models.generation import Candidate, generate_all
from summarizers.models.roles import CLASSIFIER, POINTER, WEIGHTS, Role
from summarizers.question.reading import Message
from summarizers.results import Progress, no_progress
from summarizers.text.rules import patterns

TYPES = tuple(patterns(__package__, "question_types"))
_MOST_OPENINGS = 3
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
    """Each model runs when its result is first needed, and only then."""

    message: Message
    progress: Progress = no_progress
    written: dict[Role, list[Candidate]] = field(default_factory=dict)

    @cached_property
    def focus(self) -> str:
        start, end = best_span(FOCUS, self.message.core_text, self.progress)
        return self.message.core_text[start:end]

    @cached_property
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
        return self.written[role]


def _openings(message: Message) -> list[str]:
    """A free start, then the patient's own, which keep the model from its stock phrases."""
    asked = " ".join(line.text for line in message.asks)
    own = [match[0].capitalize() for match in patterns(__package__, "messages")["opening"].finditer(asked)]
    return list(dict.fromkeys(["", *own, "Is there", "How can"]))[: 1 + _MOST_OPENINGS]


def write_together(cases: Sequence[QuestionCase], role: Role) -> None:
    """A case's first candidate is the model's own best."""
    jobs = [
        (case, opening)
        for case in cases
        if role not in case.written
        for opening in ([""] if role is PLAIN else _openings(case.message))
    ]
    if jobs:
        sources, openings = [case.source(role) for case, _ in jobs], [opening for _, opening in jobs]
        for (case, _), pieces in zip(
            jobs, generate_all(role, sources, cases[0].progress, openings=openings), strict=True
        ):
            case.written.setdefault(role, []).extend(candidate for piece in pieces for candidate in piece)
