"""The tasks that the command line offers, each with the fields of its cases."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from summarizers.answers.methods import METHODS as ANSWERS_METHODS
from summarizers.answers.summary import summarize_answers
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
}
