"""From a method's scores to the result that both answer tasks return."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

import numpy as np

from summarizers.composing.absence import Absence
from summarizers.composing.case import AskedCase
from summarizers.composing.conflicts import Sides
from summarizers.composing.inquiry import Inquiry
from summarizers.composing.plan import Plan
from summarizers.composing.result import DISAGREEMENT, Conflict, Excerpt, Reply
from summarizers.composing.statements import statements_of
from summarizers.composing.text import ReadText
from summarizers.methods import Settings
from summarizers.selection import OVER_LENGTH, Length, Selection, ranked

Replied = TypeVar("Replied", bound=Reply)

_NEAREST = 3
OVER_FOR_SAFETY = (
    "The summary is over the length limit, because advice keeps its cautions, "
    "a list its items and a disagreement both sides."
)
PART_OF_LIST = "Of a long list, the summary gives only the items that bear on the question."
MORE_WARNINGS = "The text has more warnings than a summary can hold. Read them in the source."


def reply(
    kind: type[Replied],
    case: AskedCase,
    scores: np.ndarray,
    settings: Settings,
    length: Length,
    conflicts: Sequence[Sides] = (),
) -> Replied:
    """`length` holds unless the user set one."""
    text, notices = case.text, (*case.notices, *_never_named(case.absence))
    if not case.absence.is_answered:
        return _unanswered(kind, case.inquiry, scores, settings, notices)
    plan = Plan(case.inquiry, scores, settings.length or length, bool(settings.length), conflicts)
    return kind(
        method=settings.method,
        statements=statements_of(text, plan.order),
        sentences=plan.selection.scored(scores),
        notices=(*notices, *_notices(plan)),
        answered=True,
        short_answer=statements_of(text, plan.short_answer),
    )


def excerpts(text: ReadText, sides: Sides) -> Conflict:
    first, second = (
        Excerpt(
            own.document, own.start, own.end, " ".join(s.text for s in statements_of(text, text.unit(side)))
        )
        for side in sides
        for own in [text.sentences[side]]
    )
    return first, second


def _notices(plan: Plan) -> Iterator[str]:
    cautions, selection = plan.inquiry.cautions, plan.selection
    if plan.conflicts:
        yield DISAGREEMENT
    if plan.is_given and selection.over_length:
        yield OVER_LENGTH if len(selection.taken) == 1 else OVER_FOR_SAFETY
    if plan.has_cut_list:
        yield PART_OF_LIST
    if not selection.taken.issuperset(cautions.long_warnings) and any(
        map(cautions.is_remedy, selection.taken)
    ):
        yield MORE_WARNINGS


def _never_named(absence: Absence) -> Iterator[str]:
    if absence.missing:
        yield f"The text does not mention {' or '.join(f'“{word}”' for word in absence.missing)}."


def _unanswered(
    kind: type[Replied], inquiry: Inquiry, scores: np.ndarray, settings: Settings, notices: tuple[str, ...]
) -> Replied:
    text, directness = inquiry.text, inquiry.directness
    nearest = [index for index in ranked(directness) if directness[index] and not text.is_myth(index)][
        :_NEAREST
    ]
    selection = Selection(text.sentences, Length(1, "sentences"))
    for index, chance in enumerate(directness):
        selection.leave(
            index, f"{'among the nearest, but ' * (index in nearest)}not an answer ({chance:.2f})"
        )
    return kind(
        method=settings.method,
        statements=(),
        sentences=selection.scored(scores),
        notices=notices,
        answered=False,
        nearest=statements_of(
            text, sorted({member for index in nearest for member in text.unit(text.root(index))})
        ),
    )
