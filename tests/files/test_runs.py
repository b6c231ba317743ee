import csv
import io
import json
import sys

import openpyxl
import pytest

from summarizers.cli import main
from summarizers.tasks import Task

TABLE = 'ID,Summary,Note,Findings\n007,Small left effusion.,"=1+1",Small left effusion. No mass.\n8,,@home,\n'


@pytest.fixture
def run(tmp_path):
    def run(output, *options, table=TABLE):
        (tmp_path / "in.csv").write_text(table)
        status = main(
            ["report", str(tmp_path / "in.csv"), "-o", str(tmp_path / output), "--method", "rules", *options]
        )
        return status, tmp_path / output

    return run


def test_a_spreadsheet_keeps_the_users_columns_as_text(run):
    status, path = run("out.xlsx")
    header, first, second = openpyxl.load_workbook(path).active.rows
    row = {name.value: cell for name, cell in zip(header, first, strict=True)}
    assert (status, row["id"].value, row["input Summary"].value) == (1, "007", "Small left effusion.")
    assert (row["Note"].value, row["Note"].data_type) == ("=1+1", "s")
    assert row["summary"].value == "1. Small left effusion."
    assert [(name.value, cell.value) for name, cell in zip(header, second, strict=True)][-2] == (
        "error",
        "The report is empty.",
    )
    rows = list(csv.DictReader(io.StringIO(run("out.csv")[1].read_text(encoding="utf-8-sig"))))
    assert [row["Note"] for row in rows] == ["'=1+1", "'@home"]


def test_what_an_impression_left_out_is_a_column(run):
    table = "Findings\nLeft effusion. Mild spondylosis. Calcified granuloma.\n"
    [row] = csv.DictReader(io.StringIO(run("out.csv", table=table)[1].read_text(encoding="utf-8-sig")))
    header, cells = openpyxl.load_workbook(run("out.xlsx", table=table)[1]).active.values
    assert row["left_out"] == cells[header.index("left_out")]
    assert sorted(row["left_out"].splitlines()) == ["Calcified granuloma.", "Mild spondylosis."]


def test_json_lines_and_mediqa_text(run):
    record = json.loads(run("out.jsonl")[1].read_text().splitlines()[0])
    assert (record["id"], record["Note"], record["rouge"]["rouge2"]) == ("007", "=1+1", 100)
    assert run("out.txt")[1].read_text() == "007||1. Small left effusion.\n8||\n"


def test_standard_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Small left effusion.")))
    assert main(["report", "-", "--format", "txt", "--method", "rules"]) == 0
    assert json.loads(capsys.readouterr().out)["summary"] == "1. Small left effusion."


def test_the_command_names_the_columns_and_the_option(run, capsys):
    assert run("out.csv", table="a,b\n1,Clear.\n")[0] == 2
    assert "'a', 'b'. Choose one with --column report=NAME" in capsys.readouterr().err
    assert run("out.csv", "--column", "report=b", table="a,b\n1,Clear lungs.\n")[0] == 0


def test_two_methods_are_compared_in_pairs(capsys):
    assert main(["passage", "assets/passages.jsonl", "--method", "lead", "--compare", "cross-encoder"]) == 0
    printed = capsys.readouterr()
    assert "ROUGE-2 minus lead" in printed.err
    assert json.loads(printed.out.splitlines()[0])["comparison"]["method"] == "cross-encoder"


@pytest.fixture
def watched(monkeypatch):
    """The reports that reach the task. One that names a key of `faults` raises that."""
    seen, faults, real = [], {}, Task.summarize_all

    def summarize_all(self, cases, **options):
        for text, fault in faults.items():
            if any(text in case["report"] for case in cases):
                raise fault
        seen.extend(cases)
        return real(self, cases, **options)

    monkeypatch.setattr(Task, "summarize_all", summarize_all)
    return seen, faults


MANY = "report\n" + "".join(f"A {size} mm nodule.\n" for size in range(1, 31))


def test_an_interrupted_run_resumes_without_redoing_or_losing_rows(run, watched, tmp_path):
    seen, faults = watched
    whole = run("whole.csv", table=MANY)[1].read_bytes()
    faults["20 mm"] = KeyboardInterrupt()
    assert run("out.csv", table=MANY)[0] == 130
    with (tmp_path / "out.csv.partial").open("a") as journal:
        journal.write('{"id": "17", "summ')
    faults.clear()
    seen.clear()
    assert run("out.csv", table=MANY)[1].read_bytes() == whole
    assert len(seen) == 30 - 16
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.csv", "out.csv", "whole.csv"]


def test_changed_input_is_not_resumed(run, watched):
    watched[1]["20 mm"] = KeyboardInterrupt()
    run("out.txt", table=MANY)
    assert run("out.txt", table="report\nLeft effusion.\n")[1].read_text() == "1||1. Left effusion.\n"


def test_a_crash_in_one_row_spares_the_others_and_quotes_nothing(run, watched):
    watched[1]["20 mm"] = KeyError("secret")
    records = [json.loads(line) for line in run("out.jsonl", table=MANY)[1].read_text().splitlines()]
    assert [record for record in records if "error" in record] == [
        {"id": "20", "error": "MedBrief failed on this case (KeyError)."}
    ]
    assert len(records) == 30


@pytest.mark.parametrize(
    "damage",
    [
        lambda line: b"\0" * 40 + line[40:],
        lambda line: line[:50] + b"\n",
        lambda line: b"[1]\n",
        lambda line: b"",
        lambda line: line * 2,
        lambda line: line.replace(b'"summary"', b'"sumnary"'),
        lambda line: line.replace(b"nodule", b"nod\xffle"),
    ],
)
def test_a_damaged_journal_resumes_from_its_last_good_row(run, watched, tmp_path, damage):
    seen, faults = watched
    whole = run("whole.csv", table=MANY)[1].read_bytes()
    faults["20 mm"] = KeyboardInterrupt()
    run("out.csv", table=MANY)
    lines = (tmp_path / "out.csv.partial").read_bytes().splitlines(keepends=True)
    (tmp_path / "out.csv.partial").write_bytes(b"".join([*lines[:11], damage(lines[11]), *lines[12:]]))
    faults.clear()
    seen.clear()
    assert run("out.csv", table=MANY)[1].read_bytes() == whole
    assert len(seen) == 30 - 8
