"""Questions with several answers: the MEDIQA 2021 sets, and MEDIQA-AnS for training."""

import json
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from python_calamine import CalamineWorkbook

from summarizers.files.sources import read_source
from summarizers.files.tables import read_keyed_texts
from training.data.folder import find

SPLITS = {"validation": "Validation", "test": "Test"}


@dataclass(frozen=True)
class AnswersRecord:
    """`reference` is extractive, and `paragraph` abstractive."""

    id: str
    question: str
    answers: list[str]
    reference: str
    paragraph: str


def read_mediqa_answers(data_dir: Path, split: str = "validation") -> list[AnswersRecord]:
    """Each question with its answers and its references."""
    folder = f"mediqa2021/Task2/{SPLITS[split]}"
    questions = read_keyed_texts(read_source(find(data_dir, f"{folder}/*[Ss]hortQuestions.txt")))
    references = read_keyed_texts(read_source(find(data_dir, f"{folder}/*MultiExtractiveSummaries.txt")))
    paragraphs = read_keyed_texts(read_source(find(data_dir, f"{folder}/*MultiAbstra*Summaries.txt")))
    workbook = CalamineWorkbook.from_path(find(data_dir, f"{folder}/*Answers.xlsx"))
    answers = defaultdict(list)
    # The two splits name their columns differently, but keep one order.
    for question_id, _, answer, *_ in workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()[1:]:
        answers[str(question_id).strip().removesuffix(".0")].append(str(answer))
    return [
        AnswersRecord(key, question, answers[key], references[key], paragraphs[key])
        for key, question in questions.items()
    ]


def read_ans(data_dir: Path, kind: Literal["multi", "single"]) -> list[AnswersRecord]:
    """MEDIQA-AnS with short questions. A case's id is its question's, so "single" repeats them."""
    extractive, abstractive = (
        json.loads(find(data_dir, f"mediqa-ans/section2answer_{kind}_{style}_summ.json").read_bytes())
        for style in ("extractive", "abstractive")
    )
    short = tomllib.loads(Path(__file__).with_name("short_questions.toml").read_text(encoding="utf-8"))
    cases = []
    for key, row in extractive.items():
        number = row.get("question_id", key)
        question = short.get(number) or row["question"].strip(' ?"').capitalize() + "?"
        answers = [row["articles"]] if kind == "single" else [text for text, _ in row["articles"].values()]
        cases.append(AnswersRecord(number, question, answers, row["summary"], abstractive[key]["summary"]))
    return cases
