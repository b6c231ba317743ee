"""MedBrief: medical summaries that show their evidence."""

from importlib import import_module
from typing import TYPE_CHECKING

from summarizers.errors import InputError, MedBriefError, ModelError
from summarizers.results import Alert, Sentence, Span, Statement, Summary

if TYPE_CHECKING:
    from summarizers.answers.summary import summarize_answers
    from summarizers.passage.summary import summarize_passage
    from summarizers.question.summary import summarize_question
    from summarizers.report.summary import summarize_report
else:

    def __getattr__(name: str) -> object:
        """A task is imported when it is first named, so that the command's help waits for none."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"summarizers.{name.removeprefix('summarize_')}.summary"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Alert",
    "InputError",
    "MedBriefError",
    "ModelError",
    "Sentence",
    "Span",
    "Statement",
    "Summary",
    "summarize_answers",
    "summarize_passage",
    "summarize_question",
    "summarize_report",
]
