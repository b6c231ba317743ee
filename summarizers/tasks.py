"""The four tasks, as the command line and the batch tab see them."""

import sys
import threading
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from summarizers.answers.methods import METHODS as ANSWERS_METHODS
from summarizers.answers.summary import summarize_answers
from summarizers.errors import InputError, ModelError, attempt
from summarizers.models.loading import load_writer
from summarizers.passage.summary import METHODS as PASSAGE_METHODS
from summarizers.passage.summary import summarize_passage
from summarizers.question.drafts import CONDITIONED, PLAIN
from summarizers.question.summary import METHODS as QUESTION_METHODS
from summarizers.question.summary import summarize_question, summarize_questions
from summarizers.report.drafts import ABNORMAL, GENERAL, NORMAL
from summarizers.report.summary import METHODS as REPORT_METHODS
from summarizers.report.summary import summarize_report, summarize_reports
from summarizers.results import Summary


@dataclass(frozen=True)
class Task:
    """`summarize_all` takes a list of cases, each a dict of its fields. The first method is the default."""

    title: str
    about: str
    summarize_all: Callable[..., Sequence[Summary | InputError]]
    methods: Collection[str]
    fields: tuple[str, ...]
    optional_fields: tuple[str, ...] = ()
    has_length: bool = False


def _one_by_one(
    summarize: Callable[..., Summary], cases: Sequence[dict[str, Any]], **options: Any
) -> list[Summary | InputError]:
    """For the tasks in which one case's sentences already fill a batch."""
    return [attempt(summarize, **case, **options) for case in cases]


TASKS = {
    "answers": Task(
        "Several answers",
        "summarize several answers to a health question",
        partial(_one_by_one, summarize_answers),
        ANSWERS_METHODS,
        ("question", "answers"),
        has_length=True,
    ),
    "passage": Task(
        "One long answer",
        "pick the sentences of one passage that answer a question",
        partial(_one_by_one, summarize_passage),
        PASSAGE_METHODS,
        ("question", "passage"),
        has_length=True,
    ),
    "question": Task(
        "Patient message",
        "condense a patient's message to its question",
        summarize_questions,
        QUESTION_METHODS,
        ("message",),
    ),
    "report": Task(
        "Radiology report",
        "write the impression of a radiology report",
        summarize_reports,
        REPORT_METHODS,
        ("report",),
        ("background",),
    ),
}
WRITERS = (CONDITIONED, GENERAL, NORMAL, ABNORMAL, PLAIN)


def warm_up() -> None:
    """Loads what the four tabs need. A failure is left for the request that needs that model to report."""
    question, answer = "What helps a sprain?", "Rest helps. So does ice."
    steps: list[Callable[[], object]] = [
        lambda: [summarize_answers(question, [answer], method=method) for method in ("stack", "mmr")],
        lambda: summarize_passage(question, answer),
        lambda: summarize_question(f"I hurt my ankle. {question}"),
        lambda: summarize_report("The lungs are clear."),
        *(partial(load_writer, role) for role in WRITERS),
    ]
    for step in steps:
        try:
            step()
        except ModelError as error:
            print(f"medbrief: {error}", file=sys.stderr)


def warm_up_in_background() -> None:
    threading.Thread(target=warm_up, name="warm-up", daemon=True).start()
