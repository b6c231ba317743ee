import numpy as np
import pytest
from openpyxl import Workbook

from summarizers.estimates import interval
from training.__main__ import main
from training.oracle import greedy_oracle


def test_the_interval_matches_the_normal_approximation():
    values = np.random.default_rng(1).normal(50, 10, 400)
    margin = 1.96 * values.std() / 20
    assert interval(values) == pytest.approx((values.mean() - margin, values.mean() + margin), abs=0.06)


def test_the_oracle_takes_just_the_references_sentences():
    assert greedy_oracle(["Ice helps.", "We open at nine.", "Rest the leg."], "Rest the leg. Ice helps.") == [
        0,
        2,
    ]


def test_answers_are_scored_from_files_in_the_official_layout(tmp_path, capsys):
    folder = tmp_path / "mediqa2021/Task2/Test"
    folder.mkdir(parents=True)
    workbook = Workbook()
    for row in [("question_id", "answer_id", "Answer"), (1, "a", "Ice helps."), (1, "b", "We open at nine.")]:
        workbook.active.append(row)
    workbook.save(folder / "MEDIQA2021_Task2_MAS_TestSet_Answers.xlsx")
    (folder / "MEDIQA2021_Task2_MAS_TestSet_shortQuestions.txt").write_text("1||What helps?\n")
    (folder / "MEDIQA2021_Task2_TestSet_MultiExtractiveSummaries.txt").write_text("1||Ice helps.\n")
    (folder / "MEDIQA2021_Task2_TestSet_MultiAbstrativeSummaries.txt").write_text("1||Use ice.\n")
    assert main(["evaluate", "answers", "--split", "test", "--data-dir", str(tmp_path)]) == 0
    table = capsys.readouterr().out
    assert "| all the text | 50.0 (50.0 to 50.0) | 33.3" in table
    assert "| oracle | 100.0" in table


def test_missing_data_says_what_to_run(tmp_path, capsys):
    assert main(["evaluate", "answers", "--data-dir", str(tmp_path)]) == 2
    assert "python -m training data" in capsys.readouterr().err
