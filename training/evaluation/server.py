"""Scores the server that the host has set: its raw replies, and what the check makes of them."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from summarizers.errors import ServerError
from summarizers.methods import SERVER, Methods, Settings
from summarizers.metrics import markdown_table
from summarizers.models import server
from summarizers.tasks import TASKS
from training.data.answers import read_mediqa_answers
from training.data.exams import read_exams
from training.data.passages import read_passages
from training.data.questions import read_mediqa_questions
from training.evaluation.scoring import rouge_table

_CASES = 20
_LONG_CASES = 5


def evaluate(data_dir: Path, split: str) -> str:
    parts, rows = [f"The server's model is {server.model_name()}."], []
    for name, cases in _samples(data_dir, split):
        methods, read = TASKS[name].methods, [TASKS[name].read(**fields) for fields, _ in cases]
        with ThreadPoolExecutor(server.REQUESTS_AT_ONCE) as pool:
            replies = list(pool.map(partial(_reply, methods), read))
        outputs: dict[str, list[str]] = {"raw": [], "checked": [], "our default": []}
        counts, references = Counter[str](), []
        for case, reply, (_, reference) in zip(read, replies, cases, strict=True):
            if reply:
                result, written = methods.with_reply(case, Settings(SERVER), reply)
                for texts, text in zip(
                    outputs.values(), (reply, result.summary, methods.run(case).summary), strict=True
                ):
                    texts.append(text)
                references.append(reference)
                counts.update(
                    written=written.written,
                    passed=written.count("writer"),
                    added=written.count("added"),
                    changed=bool(written.notices),
                )
        parts += [f"{name}: {len(references)} cases", rouge_table(outputs, references, against="checked")]
        rows.append(
            (
                name,
                f"{len(cases) - len(references)} of {len(cases)}",
                f"{counts['changed']} of {len(references)}",
                f"{counts['written'] - counts['passed']} of {counts['written']}",
                str(counts["added"]),
            )
        )
    columns = [
        "Task",
        "Errors",
        "Cases where the check stepped in",
        "Statements that failed",
        "Sentences added",
    ]
    return "\n\n".join([*parts, markdown_table(columns, rows)])


def _reply(methods: Methods[Any, Any], case: Any) -> str:
    try:
        return methods.reply(case, Settings(SERVER))
    except ServerError:
        return ""


def _samples(data_dir: Path, split: str) -> Iterator[tuple[str, list[tuple[dict[str, Any], str]]]]:
    """Evenly spaced cases of each task, with their references."""
    exams = [exam for exam in read_exams(data_dir) if not exam.tuned_on]
    every: dict[str, list[tuple[dict[str, Any], str]]] = {
        "report": [({"report": exam.report}, exam.reference) for exam in exams],
        "question": [({"message": c.message}, c.reference) for c in read_mediqa_questions(data_dir, split)],
        "passage": [
            ({"question": c.question, "passage": c.passage}, c.reference)
            for c in read_passages(data_dir, "pubmedqa")
        ],
        "answers": [
            ({"question": c.question, "answers": c.answers}, c.paragraph)
            for c in read_mediqa_answers(data_dir, split)
        ],
    }
    for name, cases in every.items():
        count = _LONG_CASES if name == "answers" else _CASES
        yield name, cases[:: len(cases) // count][:count]
