import io

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from summarizers import InputError, summarize_report
from summarizers.files.documents import read_document
from summarizers.files.sources import Source

RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def word(body, **parts):
    """Each part's name is its relationship's id, an underscore and its suffix."""
    document, file = docx.Document(), io.BytesIO()
    hidden = document.styles.add_style("Guidance", WD_STYLE_TYPE.PARAGRAPH)
    hidden.font.hidden = True
    document.styles.add_style("Hint", WD_STYLE_TYPE.PARAGRAPH).base_style = hidden
    document.styles.add_style("Greek", WD_STYLE_TYPE.CHARACTER).font.name = "Symbol"
    document.element.body[:0] = list(parse_xml(f"<w:body {nsdecls('w', 'w14', 'r', 'm')}>{body}</w:body>"))
    for name, data in parts.items():
        key, suffix = name.split("_")
        part = Part(PackURI(f"/word/{key}.{suffix}"), "application/octet-stream", data, document.part.package)
        document.part.rels.add_relationship(f"{RELATIONSHIPS}/{key}", part, key)
    document.save(file)
    return file.getvalue()


def seen(data):
    return "|".join(filter(None, map(str.strip, read_document(Source("a.docx", data)).split("\n"))))


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def line(*runs, style="Normal"):
    runs = (text if text.startswith("<") else run(text) for text in runs)
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{"".join(runs)}</w:p>'


def symbol(font, code):
    return f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>'


def field(settings, result=""):
    edge = '<w:r><w:fldChar w:fldCharType="{}">{}</w:fldChar></w:r>'.format
    code = "<w:r><w:instrText>FORM</w:instrText></w:r>"
    return (
        edge("begin", f"<w:ffData>{settings}</w:ffData>")
        + code
        + edge("separate", "")
        + run(result)
        + edge("end", "")
    )


def control(settings, text):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{run(text)}</w:sdtContent></w:sdt>"


def table(*rows):
    def cell(text):
        look = {"^": "<w:vMerge/>", "=": '<w:gridSpan w:val="2"/>'}.get(text[:1], "")
        return f"<w:tc><w:tcPr>{look}</w:tcPr>{line(text.lstrip('^='))}</w:tc>"

    return (
        f"<w:tbl>{''.join('<w:tr>' + ''.join(map(cell, row.split('|'))) + '</w:tr>' for row in rows)}</w:tbl>"
    )


RAISED = '<w:vertAlign w:val="superscript"/>'
CHOICES = '<w:listEntry w:val="a"/><w:listEntry w:val="no"/>'
UNCHOSEN = control("<w:showingPlcHdr/><w:dropDownList/>", "Choose an item.")
VEINS = table("Vein|Right|Left", "Common femoral|Patent|Patent", "Popliteal|Patent|Occlusive thrombus")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (line("50 ", symbol("Symbol", "F06D"), "g at ", symbol("Symbol", "F0B3"), "65"), "50 µg at ≥65"),
        (line("50 ", run("m", '<w:rFonts w:ascii="Symbol"/>'), "g"), "50 µg"),
        (line("50 ", run("m", '<w:rStyle w:val="Greek"/>'), "g"), "50 µg"),
        (line("10", run("1", RAISED), run("2", RAISED), "/L, 5", run("th", RAISED)), "10^12/L, 5th"),
        (
            line(
                run("No ", "<w:strike/>"), run("old ", "<w:dstrike/>"), run("Mass", '<w:strike w:val="0"/>')
            ),
            "Mass",
        ),
        (
            line("Clear.", run(" A mass.", "<w:vanish/>"), run(" A cyst.", '<w:color w:val="FFFFFF"/>')),
            "Clear.",
        ),
        (line("A mass.", run("Clear.", '<w:vanish w:val="0"/>'), style="Hint"), "Clear."),
        (
            "".join(
                line(control(f'<w14:checkbox><w14:checked w14:val="{on}"/></w14:checkbox>', "?"), name)
                for on, name in enumerate(["Mass", "Edema"])
            ),
            "- Edema",
        ),
        (
            line(field('<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>'), "Mass")
            + line(field('<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>'), "Edema"),
            "- Edema",
        ),
        (line(symbol("Wingdings", "F0A8"), "Mass ", symbol("Wingdings", "F0FE"), " Edema"), "- Edema"),
        (
            line("There is ", field(f'<w:ddList><w:result w:val="1"/>{CHOICES}</w:ddList>'), " mass."),
            "There is no mass.",
        ),
        (line("There is ", field(f"<w:ddList>{CHOICES}</w:ddList>", "a"), " mass."), "There is a mass."),
        (line("There is ", control("<w:dropDownList/>", "no"), " mass."), "There is no mass."),
        (
            line("Mass: ", UNCHOSEN) + line("Cyst: ", field("<w:textInput/>", "\u2002" * 5)) + line("Clear."),
            "Clear.",
        ),
        (line("Pleura: ", field("<w:textInput/>", "Effusion")), "Pleura: Effusion"),
        (table("Finding|Present|Absent", "Mass||X", "Edema|X|"), "Mass: Absent|Edema: Present"),
        (
            table("|Right|Left", "Kidney|Cyst|None", "^|Stone|", "Pleura|=Effusion"),
            "Right Kidney: Cyst|Left Kidney: None|Right Kidney: Stone|Bilateral Pleura: Effusion",
        ),
        (line("\tRight\tLeft") + line("Cyst\tNo\tYes"), "Right Cyst: No|Left Cyst: Yes"),
        (
            line(
                "No ",
                f"<w:r><w:pict><w:txbxContent>{line('A cyst.')}</w:txbxContent></w:pict></w:r>",
                "mass.",
            ),
            "No mass.|A cyst.",
        ),
        (line("Mass", style="ListBullet"), "- Mass"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_document_reads_as_it_looks(body, expected):
    assert seen(word(body)) == expected


def test_a_finding_in_a_side_column_keeps_its_side():
    summary = summarize_report(
        read_document(Source("a.docx", word(line("FINDINGS:") + VEINS))), method="rules"
    ).summary.lower()
    assert "left popliteal" in summary and "thrombus" in summary and "right" not in summary


@pytest.mark.parametrize(
    ("suffix", "data"),
    [
        ("html", b"<p><s>No </s>Mass</p>"),
        ("rtf", rb"{\rtf1 Mass}"),
        ("txt", b"Mass"),
        ("mht", b"Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<p>Ma=\nss</p>"),
        ("docx", word(line("Mass"))),
    ],
    ids=lambda value: str(value)[:5],
)
def test_an_embedded_part_is_read_in_its_place(suffix, data):
    body = line("Before") + '<w:altChunk r:id="part"/>' + line("After")
    assert seen(word(body, **{f"part_{suffix}": data})) == "Before|Mass|After"


def test_a_footnote_follows_the_text():
    note = f'<w:footnote w:id="2">{line("Not in pregnancy.")}</w:footnote>'
    notes = f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>"
    body = line("Take 10", '<w:r><w:footnoteReference w:id="2"/></w:r>')
    assert seen(word(body, footnotes_xml=notes.encode())) == "Take 10|Not in pregnancy."


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (line("There is ", UNCHOSEN, " mass."), "nothing is chosen"),
        (line("Clear.") + '<w:altChunk r:id="part"/>', "embedded part part.xlsx can't be read"),
        (line('<w:r><w:fldChar w:fldCharType="begin"/></w:r>', "A mass."), "has no end"),
        (line("word " * 60_000), "limit of 250,000"),
        (line(""), "no text"),
        (table("Mass||X", "Edema|X|"), "table of ticks"),
    ],
    ids=lambda value: value[-20:],
)
def test_what_cannot_be_known_is_refused(body, cause):
    with pytest.raises(InputError, match=cause):
        seen(word(body, part_xlsx=b"PK"))
