"""Makes the files that are timed."""

import csv
import io
from collections.abc import Sequence

import docx
import pypdf
import xlsxwriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject

Rows = Sequence[Sequence[object]]


def pdf_of(pages: Sequence[Sequence[str]]) -> bytes:
    """Each page has its lines, and a footer."""
    writer, file = pypdf.PdfWriter(), io.BytesIO()
    font = {
        "/Type": "/Font",
        "/Subtype": "/Type1",
        "/BaseFont": "/Helvetica",
        "/Encoding": "/WinAnsiEncoding",
    }
    fonts = {NameObject("/F"): DictionaryObject({NameObject(k): NameObject(v) for k, v in font.items()})}
    for number, own in enumerate(pages, 1):
        lines = {700 - 16 * at: line for at, line in enumerate(own)} | {40: f"Page {number} of {len(pages)}"}
        page, content = writer.add_blank_page(612, 792), ContentStream(None, None)
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): DictionaryObject(fonts)})
        coded = {y: text.encode("cp1252", "replace").hex() for y, text in lines.items()}
        content.set_data(
            "".join(f"BT /F 11 Tf 72 {y} Td <{text}> Tj ET\n" for y, text in coded.items()).encode()
        )
        page.replace_contents(content)
    writer.write(file)
    return file.getvalue()


def docx_of(paragraphs: Sequence[str]) -> bytes:
    document, file = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(file)
    return file.getvalue()


def csv_of(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def xlsx_of(rows: Rows) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return file.getvalue()
