import csv
import io
import json
import zipfile

import docx
import openpyxl
import pypdf
import pytest
from docx.oxml import parse_xml
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from pypdf.generic import DictionaryObject, NameObject, StreamObject

from summarizers import InputError
from summarizers.files import sources
from summarizers.files.cases import Extras, read_cases
from summarizers.files.columns import ColumnError
from summarizers.files.sources import Source
from summarizers.tasks import TASKS

FIRST, SECOND = "Small effusion, left; café.\nNo mass.", "Lungs are clear."
ROWS = [["id", "report"], ["007", FIRST], ["8", SECOND]]


def read(name, data, task="report", **extras):
    data = data.encode() if isinstance(data, str) else data
    return read_cases(TASKS[task], [Source(name, data)], Extras(**extras))


def delimited(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def saved(document):
    file = io.BytesIO()
    (document.write if isinstance(document, pypdf.PdfWriter) else document.save)(file)
    return file.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return saved(book)


def pdf(text):
    writer = pypdf.PdfWriter()
    page, content = writer.add_blank_page(600, 200), StreamObject()
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in font.items()})
    page[NameObject("/Resources")] = DictionaryObject(
        {NameObject("/Font"): DictionaryObject({NameObject("/F"): font})}
    )
    content.set_data(f"BT /F 12 Tf 20 100 Td ({text}) Tj ET".encode())
    page.replace_contents(content)
    return saved(writer)


RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
FORMS = {
    "clean.csv": delimited(ROWS, lineterminator="\n"),
    "windows.CSV": "\ufeff" + delimited(ROWS, lineterminator="\n").replace("\n", "\r\n"),
    "excel.csv": delimited(ROWS).encode("cp1252"),
    "unicode.tsv": delimited(ROWS, delimiter="\t").encode("utf-16"),
    "semicolons.csv": "sep=;\n" + delimited(ROWS, delimiter=";"),
    "tabs.tsv": delimited(ROWS, delimiter="\t"),
    "typed.csv": delimited([["Findings"], [], [" Study ID ", "FINDINGS ", ""], ROWS[1], ["", ""], ROWS[2]]),
    "sheet.xlsx": workbook(
        [["Read me"]], [["March reports"], [], ["ID", "Report Text"], ROWS[1], [], [8, SECOND]]
    ),
    "list.json": json.dumps(RECORDS, indent=1),
    "keyed.json": json.dumps({key: {"Findings": text} for key, text in ROWS[1:]}),
    "lines.jsonl": "\ufeff" + json.dumps(RECORDS[0]) + "\r\n\r\n" + json.dumps({"ID": "8", "Report": SECOND}),
}


@pytest.mark.parametrize("name", FORMS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(name):
    assert [[case.id, case.fields["report"]] for case in read(name, FORMS[name])] == ROWS[1:]


@given(
    st.lists(st.text('ab ,;"\t\n=é', min_size=1).filter(str.strip), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
)
def test_any_text_survives_any_delimiter(texts, delimiter):
    table = delimited([["id", "report"], *enumerate(texts)], delimiter=delimiter, quoting=csv.QUOTE_ALL)
    assert [case.fields["report"] for case in read("a.csv", table)] == texts


def test_a_bare_comma_never_cuts_a_text_short():
    assert (
        read("a.csv", "report\nNo mass, small effusion.\n")[0].fields["report"] == "No mass, small effusion."
    )
    bad, good = read("a.csv", "id,report\n1,No mass, small effusion.\n2,Clear.\n")
    assert "more cells" in bad.error and not good.error


def test_a_stray_quotation_mark_costs_only_its_row():
    bad, good = read("a.csv", 'id,report\n1,"Big" mass\n2,Clear.\n')
    assert "quotation mark" in bad.error and good.fields == {"report": "Clear."}


def test_an_ambiguous_column_is_asked_for():
    table = "findings,text\nClear.,Mass.\n"
    with pytest.raises(ColumnError, match="'findings', 'text'"):
        read("a.csv", table)
    assert read("a.csv", table, columns={"report": "Text"})[0].fields == {"report": "Mass."}
    with pytest.raises(ColumnError, match="More than one"):
        read("a.csv", "report,report\nClear.,Mass.\n")


@pytest.mark.parametrize(
    "table",
    [
        "question,answer 1,answer 2\nWhy?,Rest.,Ice.\nHow?,Walk.,\n",
        "question,answer\nWhy?,Rest.\nHow?,Walk.\nWhy?,Ice.\n",
        "id,question,answer\n1,Why?,Rest.\n,,Ice.\n2,How?,Walk.\n",
        'question,answers\nWhy?,"[""Rest."", ""Ice.""]"\nHow?,Walk.\n',
    ],
)
def test_answers_may_lie_across_or_down(table):
    cases = [
        (c.fields["question"], list(filter(None, c.fields["answers"])))
        for c in read("a.csv", table, "answers")
    ]
    assert cases == [("Why?", ["Rest.", "Ice."]), ("How?", ["Walk."])]


def test_mediqa_keeps_its_questions_in_another_file():
    book = workbook(
        [["question_id", "answer_id", "Answer"], [1, "1_1", "Rest."], [1, "1_2", "Ice."], [2, "2_1", "Go."]]
    )
    first, second = read("a.xlsx", book, "answers", questions=Source("q.txt", b"1||Why?\r\n"))
    assert first.fields == {"question": "Why?", "answers": ["Rest.", "Ice."]}
    assert second.error == "The case has no question."


def test_word_tables_and_tracked_changes_are_read():
    document = docx.Document()
    paragraph = document.add_paragraph("There is ")._p
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    paragraph.append(parse_xml(f"<w:del {space}><w:r><w:delText>no</w:delText></w:r></w:del>"))
    paragraph.append(parse_xml(f"<w:ins {space}><w:r><w:t>a mass.</w:t></w:r></w:ins>"))
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ["Effusion", "none"], strict=True):
        cell.text = text
    assert read("a.docx", saved(document))[0].fields["report"] == "There is a mass.\nEffusion: none"


def test_a_pdf_is_read_unless_a_page_is_a_scan():
    assert read("a.pdf", pdf(SECOND))[0].fields["report"] == SECOND
    scan, mixed = io.BytesIO(), pypdf.PdfWriter(io.BytesIO(pdf(SECOND)))
    Image.new("L", (40, 40)).save(scan, "PDF")
    mixed.append(scan)
    with pytest.raises(InputError, match=r"Page 2 of a\.pdf is a scan"):
        read("a.pdf", saved(mixed))


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", bytes(range(256)), "isn't UTF-8"),
        ("a.txt", SECOND.encode("utf-16-le"), "isn't UTF-8"),
        ("a.csv", "id,report\n", "no cases"),
        ("a.json", '[\n{"report": "Clear."},\n', "isn't valid JSON"),
        ("a.xlsx", "id,report", "damaged"),
        ("a.docx", workbook(ROWS), "damaged"),
        ("a.pdf", "id,report", "damaged"),
        ("a.xls", "id,report", "kinds that are read"),
        ("a.xlsx", workbook(ROWS, ROWS), "more than one sheet"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unreadable_file_names_the_cause(name, data, cause):
    with pytest.raises(InputError, match=cause):
        read(name, data)


def test_big_files_are_refused_unread(monkeypatch):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = "report"
    with pytest.raises(InputError, match="spans more"):
        read("a.xlsx", saved(book))
    monkeypatch.setattr(sources, "MAX_UNPACKED_BYTES", 1000)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", "0" * 2000)
    with pytest.raises(InputError, match="unpacks"):
        read("a.docx", packed.getvalue())
    monkeypatch.setattr(sources, "MAX_FILE_BYTES", 10)
    with pytest.raises(InputError, match="over the limit"):
        read("a.csv", FORMS["clean.csv"])
