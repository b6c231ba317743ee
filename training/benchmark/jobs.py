"""Each feature as a job, on real text of a given size. No two jobs share a text, so no cache helps."""

import re
import textwrap
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, cycle, islice
from pathlib import Path
from typing import Any

from summarizers.errors import InputError
from summarizers.files.sources import Source
from summarizers.files.tables import TABLES
from summarizers.tasks import TASKS
from summarizers.ui.markup import static
from training.benchmark.samples import csv_of, docx_of, pdf_of, xlsx_of
from training.data.answers import read_ans
from training.data.exams import read_exams
from training.data.questions import read_meqsum

# The words of a small case.
_WORDS = {"answers": 200, "passage": 200, "question": 70, "report": 100}
_WORD = re.compile(r"\S+\s*")
_LINES_A_PAGE = 40

Text = tuple[str, str, str]
"""A question, if the task has one, a text, and its summary."""


@dataclass(frozen=True)
class Job:
    """One case as `fields`, or a `file`. A table's results are saved in its own format."""

    task: str
    fields: dict[str, Any] = field(default_factory=dict)
    file: Source | None = None
    explain: bool = False
    compare: tuple[str, ...] = ()

    @property
    def table(self) -> Source | None:
        return self.file if self.file and self.file.kind in TABLES else None


def read_texts(data_dir: Path) -> dict[str, Iterator[Text]]:
    """Endless for each task. Without the data, the built-in examples go round."""
    try:
        pages = [(own.question, own.answers[0], own.paragraph) for own in read_ans(data_dir, "single")]
        texts = {
            "answers": pages[::2],
            "passage": pages[1::2],
            "question": [("", own.message, own.reference) for own in read_meqsum(data_dir)],
            "report": [("", own.report, own.reference) for own in read_exams(data_dir) if not own.tuned_on],
        }
    except InputError:
        examples = tomllib.loads(static("examples.toml"))
        texts = {
            name: [_example(own, task.fields[-1]) for own in examples[name]] for name, task in TASKS.items()
        }
    return {name: cycle(own) for name, own in texts.items()}


def _example(example: dict[str, Any], name: str) -> Text:
    text = "\n".join(example[name]) if name == "answers" else example[name]
    return example.get("question", ""), text, text


def feature_jobs(texts: dict[str, Iterator[Text]], size: int) -> dict[str, Job]:
    """`size` is 1 for a usual input."""
    jobs = {}
    for task, own in texts.items():
        jobs[task] = Job(task, _case(task, own, size))
        jobs[f"{task}, with a draft"] = Job(task, _case(task, own, size, has_draft=True))
        jobs[f"{task}, explained"] = Job(task, _case(task, own, size), explain=True)
    word, printed = (_case("report", texts["report"], size)["report"].splitlines() for _ in range(2))
    lines = [line for paragraph in printed for line in textwrap.wrap(paragraph, 80)]
    pages = [lines[start : start + _LINES_A_PAGE] for start in range(0, len(lines), _LINES_A_PAGE)]
    messages, reports, compared = (
        [[TASKS[task].fields[0], "reference"], *(own[1:] for own in islice(texts[task], rows * size))]
        for task, rows in (("question", 2), ("report", 3), ("report", 1))
    )
    return jobs | {
        "report, from Word": Job("report", file=Source("report.docx", docx_of(word))),
        "report, from PDF": Job("report", file=Source("report.pdf", pdf_of(pages))),
        "batch of messages, CSV": Job("question", file=Source("messages.csv", csv_of(messages))),
        "batch of reports, xlsx": Job("report", file=Source("reports.xlsx", xlsx_of(reports))),
        "three report methods compared": Job(
            "report", file=Source("compared.csv", csv_of(compared)), compare=("rules", "raw-general")
        ),
    }


def _case(task: str, texts: Iterator[Text], size: int, *, has_draft: bool = False) -> dict[str, Any]:
    """Texts are joined until there are enough words. A draft is a tenth as long, from their summaries."""
    count, (question, *first) = _WORDS[task] * size, next(texts)
    words: list[str] = []
    summaries: list[str] = []
    for text, summary in chain([first], (own[1:] for own in texts)):
        words += _WORD.findall(f"{text}\n")
        summaries += _WORD.findall(f"{summary}\n")
        if len(words) >= count:
            break
    halves = ["".join(words[: count // 2]), "".join(words[count // 2 : count])]
    *asked, name = TASKS[task].fields
    case = dict.fromkeys(asked, question) | {name: halves if task == "answers" else "".join(halves)}
    return case | ({"draft": "".join(summaries[: count // 10])} if has_draft else {})
