"""MedBrief: medical summaries that show their evidence."""

from importlib import import_module
from typing import TYPE_CHECKING

from summarizers.errors import InputError, MedBriefError, ModelError
from summarizers.results import (
    Alert,
    CheckedDraft,
    DraftStatement,
    Explanation,
    JudgedText,
    ModelUsed,
    Sentence,
    Series,
    Span,
    Statement,
    Summary,
)

_HOMES = {
    "MethodInput": "adding.calling",
    "OpenCase": "cases",
    "compare_methods": "batch",
    "scorer": "adding.interface",
    "writer": "adding.interface",
    "open_case": "cases",
    "summarize_answers": "answers.summary",
    "summarize_passage": "passage.summary",
    "summarize_question": "question.summary",
    "summarize_report": "report.summary",
}

if TYPE_CHECKING:
    from summarizers.adding.calling import MethodInput
    from summarizers.adding.interface import scorer, writer
    from summarizers.answers.summary import summarize_answers
    from summarizers.batch import compare_methods
    from summarizers.cases import OpenCase, open_case
    from summarizers.passage.summary import summarize_passage
    from summarizers.question.summary import summarize_question
    from summarizers.report.summary import summarize_report
else:

    def __getattr__(name: str) -> object:
        """A task is imported when it is first named, so that the command's help waits for none."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"summarizers.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Alert",
    "CheckedDraft",
    "DraftStatement",
    "Explanation",
    "InputError",
    "JudgedText",
    "MedBriefError",
    "MethodInput",
    "ModelError",
    "ModelUsed",
    "OpenCase",
    "Sentence",
    "Series",
    "Span",
    "Statement",
    "Summary",
    "compare_methods",
    "open_case",
    "scorer",
    "summarize_answers",
    "summarize_passage",
    "summarize_question",
    "summarize_report",
    "writer",
]
