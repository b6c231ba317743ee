"""The four tasks, as the command line and the batch tab see them."""

import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

from summarizers.answers import summary as answers
from summarizers.errors import InputError, MethodError, ModelError, attempt
from summarizers.methods import MIN_W, PAPER_W, SERVER, SERVER_ROLE, Methods, Settings
from summarizers.models import server
from summarizers.models.loading import load_writer
from summarizers.models.server import address as server_address
from summarizers.passage import summary as passage
from summarizers.question import summary as question
from summarizers.question.drafts import CONDITIONED, PLAIN
from summarizers.report import summary as report
from summarizers.report.drafts import ABNORMAL, GENERAL, NORMAL
from summarizers.results import Summary
from summarizers.selection import length_from

__all__ = ["MIN_W", "PAPER_W", "SERVER", "SERVER_ROLE", "TASKS", "Task", "server_address"]


@dataclass(frozen=True)
class Task:
    """`read` takes a case's fields by name, checks them, and gives what the methods take."""

    title: str
    read: Callable[..., Any]
    methods: Methods[Any, Any]
    fields: tuple[str, ...]
    optional_fields: tuple[str, ...] = ()
    has_length: bool = False

    def summarize_all(
        self,
        cases: Sequence[dict[str, Any]],
        method: str | None = None,
        sentences: int | None = None,
        words: int | None = None,
        explain: bool = False,
    ) -> list[Summary | InputError | MethodError]:
        """A case may have a `draft` beside its fields. A bad case gives its error, and the rest go on."""
        length = length_from(sentences, words)
        settings = self.methods.settings(method or self.methods.default, length, explain=explain)
        chosen, drafts = self.methods[settings.method], [case.get("draft") for case in cases]
        read = [attempt(self.read, **{k: v for k, v in case.items() if k != "draft"}) for case in cases]
        chosen.prepare([case for case in read if not isinstance(case, InputError)])
        waiting = (read.pop(0) for _ in cases)  # a finished case may hold large matrices, so it is let go
        summarize = partial(self._summarize, settings)
        if not chosen.remote:
            return list(map(summarize, waiting, drafts))
        with ThreadPoolExecutor(server.REQUESTS_AT_ONCE) as pool:
            return list(pool.map(summarize, waiting, drafts))

    def _summarize(
        self, settings: Settings, case: Any, draft: str | None
    ) -> Summary | InputError | MethodError:
        try:
            return case if isinstance(case, InputError) else self.methods.run(case, settings, draft)
        except (InputError, MethodError) as error:
            return error


TASKS = {
    "answers": Task(
        "Several answers",
        answers.read_case,
        answers.METHODS,
        ("question", "answers"),
        has_length=True,
    ),
    "passage": Task(
        "One long answer",
        passage.read_case,
        passage.METHODS,
        ("question", "passage"),
        has_length=True,
    ),
    "question": Task(
        "Patient message",
        question.read_case,
        question.METHODS,
        ("message",),
    ),
    "report": Task(
        "Radiology report",
        report.read_case,
        report.METHODS,
        ("report",),
        ("background",),
    ),
}
WRITERS = (CONDITIONED, GENERAL, NORMAL, ABNORMAL, PLAIN)


def task_named(name: str) -> Task:
    if name not in TASKS:
        raise InputError(f"Unknown task. Choose one of: {', '.join(TASKS)}.")
    return TASKS[name]


def warm_up() -> None:
    """Loads the default methods' models. A failure is left for the request that needs one to report."""
    asked, answer = "What helps a sprain?", "Rest helps. So does ice."
    steps: list[Callable[[], object]] = [
        lambda: answers.summarize_answers(asked, [answer, "Ice does not help a sprain."]),
        lambda: passage.summarize_passage(asked, answer),
        lambda: question.summarize_question(f"I hurt my ankle. {asked}"),
        lambda: report.summarize_report("The lungs are clear."),
        partial(load_writer, CONDITIONED),
    ]
    for step in steps:
        try:
            step()
        except ModelError as error:
            print(f"medbrief: {error}", file=sys.stderr)


def warm_up_in_background() -> None:
    threading.Thread(target=warm_up, name="warm-up", daemon=True).start()
