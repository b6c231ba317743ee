"""The tasks that the command line offers, each with the fields of its cases."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from summarizers.answers.methods import METHODS as ANSWERS_METHODS
from summarizers.answers.summary import summarize_answers
from summarizers.passage.summary import METHODS as PASSAGE_METHODS
from summarizers.passage.summary import summarize_passage
from summarizers.report.summary import METHODS as REPORT_METHODS
from summarizers.report.summary import summarize_report
from summarizers.results import Summary


@dataclass(frozen=True)
class Task:
    about: str
    summarize: Callable[..., Summary]
    methods: Collection[str]
    fields: tuple[str, ...]
    optional_fields: tuple[str, ...] = ()
    has_length: bool = False


TASKS = {
    "answers": Task(
        "summarize several answers to a health question",
        summarize_answers,
        ANSWERS_METHODS,
        ("question", "answers"),
        has_length=True,
    ),
    "passage": Task(
        "pick the sentences of one passage that answer a question",
        summarize_passage,
        PASSAGE_METHODS,
        ("question", "passage"),
        has_length=True,
    ),
    "report": Task(
        "write the impression of a radiology report",
        summarize_report,
        REPORT_METHODS,
        ("report",),
        ("background",),
    ),
}
