import csv
import datetime as dt
import io
import json
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from summarizers import InputError
from summarizers.cli import main
from summarizers.files.cases import Extras, read_cases
from summarizers.files.columns import ColumnError, SheetError
from summarizers.files.sources import Source
from summarizers.tasks import TASKS

SAMPLES = Path(__file__).parent / "samples"


def read(name, data=None, task="report", **extras):
    data = (SAMPLES / name).read_bytes() if data is None else data.encode() if isinstance(data, str) else data
    return read_cases(TASKS[task], [Source(name, data)], Extras(**extras))


def texts(cases):
    return {
        case.id: "error" if case.error else case.fields.get("report", case.fields.get("message"))
        for case in cases
    }


def workbook(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


@pytest.fixture
def run(tmp_path):
    def run(name, data, output, *options):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        main(["report", str(tmp_path / name), "-o", str(tmp_path / output), "--method", "rules", *options])
        if output.endswith("xlsx"):
            header, *rows = openpyxl.load_workbook(tmp_path / output).active.rows
            return [{name.value: cell for name, cell in zip(header, row, strict=True)} for row in rows]
        with (tmp_path / output).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file) if output.endswith("csv") else map(json.loads, file))

    return run


def test_excels_plain_csv_and_unicode_text_open():
    assert read("windows-1252.csv")[0].fields["report"] == "The patient’s lungs are clear."
    unicode_text = 'id\tFindings\r\n7\t"A cyst ≥5 mm,\nor a mass."\r\n'.encode("utf-16")
    assert texts(read("a.txt", unicode_text)) == {"7": "A cyst ≥5 mm,\nor a mass."}


@pytest.mark.parametrize(
    "text", ["Findings:\tClear.\nHeart:\tNormal.", "Findings\tNo mass\nImpression\tNormal"]
)
def test_a_document_with_tabs_is_no_table(text):
    assert texts(read("a.txt", text)) == {"a.txt": text}


@given(
    st.lists(
        st.sampled_from(["mass", "50 µg", "15°", "patient’s", "Müller", "3–4", "2 × 3", "±", "½"]),
        min_size=1,
        max_size=8,
    ),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_any_words_survive_any_encoding(words, encoding):
    text = f"{' '.join(words)}."
    assert texts(read("a.csv", f"id,report\r\n1,{text}\r\n".encode(encoding))) == {"1": text}


@pytest.mark.parametrize(
    "table",
    [
        "Ticket,Type,Words\nT1,Refill,More pills please\nT2,Question,Is it safe?\n",
        "Name,Type,Words\nAnn,Refill,More pills please\nBo,Question,Is it safe?\n",
        "Name,Type,Words\nFile,Question,More pills please\nBo,Other,Is it safe?\n",
        "Ticket,Type,Words\nT1,Message,More pills please\nT2,Text,Is it safe?\n",
        "Inbox\n\nSent:,1 March\nTicket,Type,Words\nT1,Question,More pills please\nT2,Other,Is it safe?\n",
    ],
)
def test_a_data_row_is_not_taken_for_the_header(table):
    with pytest.raises(ColumnError, match="'Type', 'Words'"):
        read("a.csv", table, "question")
    cases = read("a.csv", table, "question", columns={"message": "Words"})
    assert list(texts(cases).values()) == ["More pills please", "Is it safe?"]


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1))
def test_utf_8_is_never_taken_for_another_encoding(word):
    text = f"FINDINGS:\nSmall left pneumothorax.\n{word}\nNo effusion.\n"
    assert Source("a.txt", text.encode()).text == text


def test_an_encoding_that_a_cell_declares_is_not_the_files():
    cell = "<meta charset=windows-1252><p>The patient’s lungs are clear.</p>"
    assert texts(read("a.csv", f"id,report\n1,{cell}\n")) == {"1": cell}


def test_the_tickets_are_all_read():
    assert len(read("tickets.csv", task="question")) == 5


def test_a_table_without_a_header_keeps_its_first_row():
    table = "1,No mass\n2,A cyst\n"
    with pytest.raises(ColumnError, match="'column 1', 'column 2'"):
        read("a.csv", table)
    assert texts(read("a.csv", table, columns={"report": "column 2"})) == {"1": "No mass", "2": "A cyst"}


@pytest.mark.parametrize(
    "title", ["March", "Findings", "Report:,March", "Report date,2024-03-01", "St Mary's,Radiology"]
)
def test_a_title_is_not_taken_for_the_header(title):
    assert texts(read("a.csv", f"{title}\nid,site,findings\n7,A,Clear.\n8,B,Mass.\n")) == {
        "7": "Clear.",
        "8": "Mass.",
    }


def test_two_columns_that_fit_are_asked_about_unless_a_program_meant_one():
    with pytest.raises(ColumnError, match="'Report', 'Findings'"):
        read("two-columns-fit.csv")
    with pytest.raises(ColumnError, match="'report', 'findings'"):
        read("a.jsonl", '{"report": "X-ray", "findings": "A small effusion."}')
    assert texts(read("a.jsonl", '{"report": "A small effusion.", "text": "ok"}')) == {
        "1": "A small effusion."
    }


def test_sheets(run, capsys):
    assert list(texts(read("hidden-sheet.xlsx"))) == ["n1", "n2"]
    assert list(texts(read("hidden-sheet.xlsx", sheet="old"))) == ["o1"]
    book = workbook(March=[["id", "report"], [1, "Clear."]], April=[["Findings"], ["Left effusion."]])
    with pytest.raises(SheetError, match="'March', 'April'"):
        read("a.xlsx", book)
    assert run("a.xlsx", book, "out.jsonl", "--sheet", "April")[0]["summary"] == "1. Left effusion."
    assert "sheet 'April', with the report from 'Findings'" in capsys.readouterr().err


def test_a_workbooks_cells_keep_their_values_types_and_formats(run):
    data = (SAMPLES / "typed-columns.xlsx").read_bytes()
    header, *rows = openpyxl.load_workbook(io.BytesIO(data)).active.rows
    for row, written in zip(rows, run("a.xlsx", data, "out.xlsx"), strict=True):
        for name, cell in zip(header, row, strict=True):
            own = written[name.value]
            assert (own.value, type(own.value), own.number_format) == (
                cell.value,
                type(cell.value),
                cell.number_format,
            )
    names = ["Exam date", "Weight change", "MRN", "Urgent", "Covid"]
    assert [run("a.xlsx", data, "out.jsonl")[0][name] for name in names] == [
        "2024-03-01",
        -2.5,
        420,
        False,
        "+",
    ]
    assert [run("a.xlsx", data, "out.csv")[0][name] for name in names] == [
        "2024-03-01",
        "-2.5",
        "0000420",
        "FALSE",
        "+",
    ]


def test_a_csvs_numbers_and_dates_become_a_workbooks_and_its_text_stays_text(run):
    table = "id,change,day,code,long,note,report\n1,-2.50,2024-03-01,007,1234567890123456789,-1+2,Clear.\n"
    [row] = run("a.csv", table, "out.xlsx")
    assert [cell.value for cell in row.values()][:6] == [
        "1",
        -2.5,
        dt.datetime(2024, 3, 1),
        "007",
        "1234567890123456789",
        "-1+2",
    ]
    [row] = run("a.csv", table, "out.csv")
    assert (row["change"], row["note"]) == ("-2.50", "'-1+2")


@pytest.mark.parametrize("text", ["<r>a & b</r>", "{=1+1}", "http://example.org", "TRUE", "1e5"])
def test_text_stays_text_in_a_workbook(run, text):
    cell = run("a.csv", f"note,report\n{text},Clear.\n", "out.xlsx")[0]["note"]
    assert (cell.value, cell.data_type) == (text, "s")


def test_an_id_column_that_is_not_the_id_is_kept(run):
    [row] = run("a.csv", "id,study,report\n1,S7,Clear.\n", "out.csv", "--column", "id=study")
    assert (row["id"], row["input id"]) == ("S7", "1")


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("report,id\nNo mass, or cyst.,70\nClear.,80\n", {"70": "error", "80": "Clear."}),
        ('id,report\n70,"No mass\n80,Clear.\n90,"A, b."\n', {"70": "error", "80": "Clear.", "90": "A, b."}),
        ('id,report\n70,"A 1" mass\nand, a cyst."\n80,Clear.\n', {"70": "error", "80": "Clear."}),
        ("id,report,note\n70,No mass, but a cyst.,\n80,Clear.,\n", {"70": "error", "80": "Clear."}),
        ("id,report\n70,Mass.,\n80,Cl\0ear.\n", {"70": "Mass.", "80": "Cl\0ear."}),
    ],
)
def test_a_bad_row_costs_only_itself_and_keeps_its_id(table, expected):
    assert texts(read("a.csv", table)) == expected


def test_the_ragged_sample():
    assert [(case.id, bool(case.error)) for case in read("ragged.csv")] == [
        ("2", False),
        ("77", True),
        ("5", True),
        ("9", False),
    ]


def test_a_text_too_long_for_a_cell_goes_on_in_further_columns(run):
    note = "".join(f"{number} " for number in range(15_000)) + "end"
    first, second = run("a.csv", f"note,report\n{note},Left effusion.\n\0,Clear.\n", "out.xlsx")
    parts = [first[name].value for name in ("note", "note (part 2)", "note (part 3)")]
    assert "".join(part.removesuffix(" [continued in a later column]") for part in parts) == note
    assert first["summary"].value == "1. Left effusion." and second["summary"].value


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.csv", lambda: "report" + ",a" * 20_000 + "\nClear.\n", "16,000 columns"),
        ("a.csv", lambda: "report" + ",a" * 15_000 + "\n" + "Clear.\n" * 400, "5,000,000 cells"),
        ("a.csv", lambda: "report" + "," * 11_000_000, "5,000,000 cells"),
        ("a.xlsx", lambda: workbook(A=[["report"], *[["a " * 15_000]] * 8000]), "unpacks"),
        (
            "a.xlsx",
            lambda: workbook(**{f"S{n}": {0: ["a"] * 5, 999_000: ["a"]} for n in range(9)}),
            "The sheets of",
        ),
    ],
)
def test_a_table_that_would_take_too_much_memory_is_refused(name, make, cause):
    with pytest.raises(InputError, match=cause):
        read(name, make())
