"""MedBrief: medical summaries that show their evidence."""

from summarizers.answers.summary import summarize_answers
from summarizers.errors import InputError, MedBriefError, ModelError
from summarizers.passage.summary import summarize_passage
from summarizers.question.summary import summarize_question
from summarizers.report.summary import summarize_report
from summarizers.results import Alert, Sentence, Span, Statement, Summary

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
