"""Programs that follow the manual of commit f321b67. tests/ui has those that call the endpoints."""

import csv
import io
import json
import re
import shlex
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook

from summarizers import InputError, ModelError, summarize_answers, summarize_passage, summarize_report
from summarizers.cli import main
from summarizers.tasks import TASKS

ASSETS = Path(__file__).parents[2] / "assets"
pytestmark = pytest.mark.usefixtures("stored")
METHODS = {
    "answers": "stack local reverse context roberta markov markov-embedding ensemble written mmr lead",
    "passage": "hscm-plus hscm cross-encoder mmr lead",
    "question": "reranked own-words raw-plain raw-conditioned",
    "report": "checked rules raw-general raw-routed",
}
QUICKEST = {"answers": "lead", "passage": "lead", "question": "own-words", "report": "rules"}
TEXT = "Is the small left effusion new?"


def medbrief(line):
    assert main(shlex.split(line)) == 0


def records(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def fields(value, path=""):
    """Each place in a result that holds something, with its JSON type."""
    if isinstance(value, dict):
        return {own for key, item in value.items() for own in fields(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {(path, list)}.union(*(fields(item, f"{path}[]") for item in value))
    return set() if value is None else {(path, float if type(value) is int else type(value))}


@pytest.mark.parametrize("task", METHODS)
def test_every_method_has_its_name_and_the_default_is_the_same(task):
    names = METHODS[task].split()
    assert TASKS[task].methods.default == names[0] and set(names) <= set(TASKS[task].methods)


@pytest.mark.parametrize("task", METHODS)
def test_a_result_has_every_field_that_it_had_with_the_same_type(task):
    # The changelog's upgrade step: this method now fills `router` and `proposals`.
    upgrade = "--method reworded" * (task == "report")
    medbrief(f"{task} cases/{task}.jsonl -o out.jsonl --compare {QUICKEST[task]} {upgrade}")
    lost = fields(records(f"results/{task}.jsonl")) - fields(records("out.jsonl"))
    # Whether a candidate has any of these is up to the writer.
    assert [path for path, _ in lost if not re.search(r"candidates.*(corrections|problems)\[", path)] == []


@pytest.mark.parametrize(
    "line",
    [
        "answers assets/answers.jsonl -o out.jsonl --words 120",
        "passage assets/passages.jsonl --method lead --sentences 2",
        "question assets/messages.jsonl -o out.csv --compare own-words",
        "report assets/reports.jsonl -o out.jsonl",
        "report assets/reports.csv -o out.xlsx",
    ],
)
def test_the_manuals_commands_run(line, capsys):
    Path("assets").symlink_to(ASSETS)
    medbrief(line)
    assert b"".join(path.read_bytes() for path in Path().glob("out.*")) or capsys.readouterr().out


def test_the_flags_for_other_inputs(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Small left pneumothorax.\n")))
    Path("own.csv").write_text("Dictation,Report text\nSmall left pneumothorax.,Chest X-ray\n")
    Path("leaflet.txt").write_text("Ice helps.")
    medbrief("report - --format txt")
    medbrief("report own.csv --column report=Dictation")
    medbrief("passage leaflet.txt --question 'What helps?' --method lead")
    said = [json.loads(line)["summary"] for line in capsys.readouterr().out.splitlines()]
    assert said == ["1. Small left pneumothorax."] * 2 + ["Ice helps."]


def test_mediqas_files_in_parts_give_a_run_file(capsys):
    with xlsxwriter.Workbook("Answers.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(
            [["question_id", "Answer"], ["7", "Ice helps."], ["7", "So does rest."]]
        ):
            sheet.write_row(number, 0, row)
    Path("Questions.txt").write_text("7||What helps?\n")
    Path("Summaries.txt").write_text("7||Ice helps. So does rest.\n")
    medbrief(
        "answers Answers.xlsx --questions Questions.txt --references Summaries.txt -o run.txt --method lead"
    )
    assert (
        Path("run.txt").read_text() == "7||Ice helps. So does rest.\n" and "100.0" in capsys.readouterr().err
    )


@pytest.mark.parametrize(
    ("task", "header"),
    [
        ("answers", "question_id,query,answer,summary"),
        ("answers", "q_id,short question,response,gold"),
        ("answers", "id,question,answer 1,target"),
        *(
            ("passage", f"file,question,{name},reference")
            for name in ("text", "context", "abstract", "article")
        ),
        *(("question", f"id,{name},summary") for name in ("CHQ", "NLM Question", "question", "text", "body")),
        ("report", "study_id,indication,findings,impression"),
        ("report", "accession,history,report text,reference"),
        ("report", "id,background,text,reference"),
    ],
)
def test_a_column_is_known_by_each_of_its_names(task, header):
    Path("in.csv").write_text(f"{header}\nA7{f',{TEXT}' * header.count(',')}\n")
    medbrief(f"{task} in.csv -o out.jsonl --method {QUICKEST[task]}")
    [record] = records("out.jsonl")
    assert record["id"] == "A7" and record["rouge"]["rouge1"] > 50
    assert record.keys().isdisjoint(["indication", "history", "background"])  # as an unread column would be


def test_the_page_takes_a_host_and_a_port(monkeypatch):
    places = []
    page = SimpleNamespace(block_thread=lambda: None)
    monkeypatch.setattr("summarizers.ui.launch.launch", lambda *place: places.append(place) or page)
    monkeypatch.setattr("summarizers.tasks.warm_up_in_background", lambda: None)
    medbrief("")
    medbrief("--host localhost --port 7861")
    assert places == [("127.0.0.1", 7860), ("localhost", 7861)]


def test_the_python_calls(monkeypatch):
    result = summarize_answers("What helps a sprain?", ["Rest and ice help. We open at nine."], sentences=1)
    assert result.summary == "Rest and ice help."
    assert (
        summarize_passage("What helps?", "Ice helps. So does rest.", method="lead", words=2).summary
        == "Ice helps."
    )
    report = summarize_report("Small left pneumothorax. The heart is normal.", "Cough.")
    assert report.to_dict()["summary"] == "1. Small left pneumothorax."
    with pytest.raises(InputError):
        summarize_answers("What helps?", ["Ice helps."], w=0.001)
    monkeypatch.setenv("MEDBRIEF_ANSWERS_LOCAL", "cases")
    with pytest.raises(ModelError):
        summarize_answers("What helps?", ["Ice helps."])


def table(path):
    if path.endswith(".xlsx"):
        return CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()
    return list(csv.reader(io.StringIO(Path(path).read_text(encoding="utf-8-sig"))))


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_table_has_its_columns_in_their_order_and_a_stored_one_can_be_read_again(kind):
    medbrief(f"report cases/report.jsonl -o out.{kind} --compare rules")
    (old_names, old_row), (names, _) = table(f"results/report.{kind}"), table(f"out.{kind}")
    assert [name for name in names if name in old_names] == old_names
    medbrief(f"report results/report.{kind} -o again.jsonl --method rules")
    [record] = records("again.jsonl")
    assert "pneumothorax" in record["summary"] and old_row[old_names.index("summary")] in record.values()


def test_a_stored_run_file_serves_as_references():
    medbrief("report cases/report.jsonl -o out.jsonl --references results/report.txt --method rules")
    assert records("out.jsonl")[0]["rouge"]["rouge1"] > 80


@pytest.mark.parametrize("kind", ["jsonl", "csv"])
def test_a_stopped_batch_goes_on_from_its_journal(kind, monkeypatch):
    monkeypatch.delenv("MEDBRIEF_DEVICE", raising=False)  # a journal holds only for the same settings
    journal = Path("results/stopped.jsonl.partial").rename(f"out.{kind}.partial")
    medbrief(f"report cases/report.jsonl -o out.{kind} --method rules")
    # Today's rules leave out the article, so this is the stored row.
    assert "1. A 2 cm left pneumothorax." in Path(f"out.{kind}").read_text("utf-8") and not journal.exists()
