"""The MEDIQA 2021 multi-answer sets."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from python_calamine import CalamineWorkbook

from training.data.folder import find

SPLITS = {"validation": "Validation", "test": "Test"}


@dataclass(frozen=True)
class AnswersCase:
    id: str
    question: str
    answers: list[str]
    reference: str


def read_mediqa_answers(data_dir: Path, split: str = "validation") -> list[AnswersCase]:
    """Each question with its answers and its extractive reference."""
    folder = f"mediqa2021/Task2/{SPLITS[split]}"
    questions = _read_texts(find(data_dir, f"{folder}/*[Ss]hortQuestions.txt"))
    references = _read_texts(find(data_dir, f"{folder}/*MultiExtractiveSummaries.txt"))
    workbook = CalamineWorkbook.from_path(find(data_dir, f"{folder}/*Answers.xlsx"))
    answers = defaultdict(list)
    # The two splits name their columns differently, but keep one order.
    for question_id, _, answer, *_ in workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()[1:]:
        answers[str(question_id).strip().removesuffix(".0")].append(str(answer))
    return [AnswersCase(key, question, answers[key], references[key]) for key, question in questions.items()]


def _read_texts(path: Path) -> dict[str, str]:
    """`id||text` lines. A line without an id carries on the text above."""
    texts: dict[str, str] = {}
    key = ""
    for line in path.read_text(encoding="utf-8-sig").split("\n"):
        if "||" in line:
            key, line = (part.strip() for part in line.split("||", 1))
        if line.strip():
            texts[key] = f"{texts.get(key, '')} {line}".strip()
    return texts
