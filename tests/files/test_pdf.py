import io
import zlib
from pathlib import Path

import numpy as np
import pypdf
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from summarizers import InputError
from summarizers.files.documents import read_document
from summarizers.files.sources import Source
from summarizers.text.layout import settle

SAMPLES = Path(__file__).parent / "samples"
FONT = "<</Type /Font /Subtype /Type1 /BaseFont /{}>>".format
FONTS = f"/Font <</F {FONT('Helvetica')} /S {FONT('Symbol')} >>"
PROSE = "There is a small nodule in the left lower lobe, and no effusion."


def at(x, y, text, size=11):
    return f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET\n"


def down(x, y, *lines):
    return "".join(at(x, y - 14 * number, line) for number, line in enumerate(lines))


def pdf(*pages, annotations="", extra="", pack=zlib.compress):
    """A file with one page for each drawing."""
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        b"<</Type /Catalog /Pages 2 0 R>>",
        f"<</Type /Pages /Count {len(pages)} /Kids [{kids}]>>".encode(),
    ]
    for drawing in pages:
        data = pack(drawing.encode("latin-1"))
        page = f"/MediaBox [0 0 612 792] /Resources <<{FONTS}>> /Annots [{annotations}] {extra}"
        objects.append(f"<</Type /Page /Parent 2 0 R {page} /Contents {len(objects) + 2} 0 R>>".encode())
        objects.append(b"<</Filter /FlateDecode /Length %d>>\nstream\n%s\nendstream" % (len(data), data))
    file, places = b"%PDF-1.7\n", b""
    for number, body in enumerate(objects, 1):
        places += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    table = b"xref\n0 %d\n0000000000 65535 f \n%strailer\n<</Size %d /Root 1 0 R>>" % (size, places, size)
    return file + table + b"\nstartxref\n%d\n%%%%EOF" % len(file)


def seen(data):
    lines = settle(read_document(Source("a.pdf", data))).text.split("\n")
    return "|".join(filter(None, map(str.strip, lines)))


def joined(*files, password=None):
    writer, file = pypdf.PdfWriter(), io.BytesIO()
    for data in files:
        writer.append(io.BytesIO(data))
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-256", permissions_flag=0)
    writer.write(file)
    return file.getvalue()


def picture_page(image, drawing=""):
    file = io.BytesIO()
    image.save(file, "PDF", resolution=image.width / 8.5)
    writer = pypdf.PdfWriter(file)
    writer.pages[0].merge_page(pypdf.PdfReader(io.BytesIO(pdf(drawing))).pages[0])
    writer.write(file := io.BytesIO())
    return file.getvalue()


def scan(lines=6):
    return pypdfium2.PdfDocument(pdf(down(72, 500, *[PROSE] * lines)))[0].render(2).to_pil().convert("L")


def photograph():
    pixels = np.random.default_rng(0).integers(0, 200, (11, 8, 3), dtype=np.uint8)
    return Image.fromarray(pixels).resize((850, 1100))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("copy-restricted", "Pneumothorax: Large, right|Pleural effusion: None"),
        ("filled-form", "Lungs: Clear.|Pleura: Large right pneumothorax."),
        (
            "footer-in-sentence",
            "no evidence of pulmonary embolism or aortic dissection. No pleural effusion.$",
        ),
        (
            "headings-drawn-last",
            "HISTORY:|Right tension pneumothorax, drained last week.|FINDINGS:|No pneumo",
        ),
        (
            "hyphenated",
            "unremarkable. The upper abdomen is normal. There is a large right tension pneumothorax.",
        ),
        ("picture-cover", "Migraine: a patient guide|Migraine is a common"),
    ],
)
def test_the_samples(name, expected):
    assert expected in seen((SAMPLES / f"{name}.pdf").read_bytes()) + "$"


LEFT = [
    "The lungs are clear and there is no",
    "evidence of a mass. The heart is",
    "normal in size, and there is no",
]
RIGHT = [
    "effusion on either side. There is a",
    "fracture of the left sixth rib. The",
    "other bones are intact.",
]
ROWS = [("Vein", "Right", "Left"), ("Popliteal", "", "Clot"), ("Tibial", "Patent", "Patent")]
TABLE = "".join(
    at(72 + 120 * x, 700 - 16 * y, cell) for y, row in enumerate(ROWS) for x, cell in enumerate(row)
)
RULED = [(68, 696, 120), (188, 696, 120), (308, 696, 120), (68, 680, 120), (188, 680, 240)]
SIDES = "Left Popliteal vein: Clot|Right Tibial vein: Patent|Left Tibial vein: Patent"


@pytest.mark.parametrize(
    ("drawing", "expected"),
    [
        (down(72, 700, *LEFT) + down(320, 700, *RIGHT), " ".join(LEFT + RIGHT)),
        (down(320, 694, *RIGHT) + down(72, 700, *LEFT), " ".join(LEFT + RIGHT)),
        (
            "".join(at(72, 700 - 14 * n, LEFT[n]) + at(320, 700 - 14 * n, RIGHT[n]) for n in range(3)),
            " ".join(LEFT + RIGHT),
        ),
        (down(72, 700, "Mass", "Effusion") + down(200, 700, "None", "Small"), "Mass: None|Effusion: Small"),
        (TABLE, SIDES),
        (
            down(72, 700, "HISTORY:", "Old mass.")
            + down(320, 700, "FINDINGS:", "A cyst.")
            + at(72, 650, "No mass."),
            "HISTORY:|Old mass.|FINDINGS:|A cyst.|No mass.",
        ),
        (
            "".join(f"{x} {y} {width} 16 re S " for x, y, width in RULED)
            + down(72, 700, "Vein")
            + at(192, 700, "Right")
            + at(312, 700, "Left")
            + at(72, 684, "Tibial")
            + at(292, 684, "Clot"),
            "Bilateral Tibial vein: Clot",
        ),
        (
            down(72, 700, "There is a left-", "sided mass with no intra-", "or extrahepatic spread."),
            "There is a left-sided mass with no intra- or extrahepatic spread.",
        ),
        (down(72, 700, "A mass of 3-", "4 cm and a hema-", "toma."), "A mass of 3-4 cm and a hematoma."),
        (at(72, 700, "No mass.") + "72 703.5 m 87 703.5 l S", "mass."),
        (at(72, 700, "No mass.") + "72 698 m 120 698 l S", "No mass."),
        (at(72, 700, "Clear.") + "1 g " + at(72, 680, "Example: a mass."), "Clear."),
        (at(72, 700, "Clear.") + at(72, 680, "Secret") + "70 675 60 16 re f", "Clear."),
        (at(72, 700, "Clear.") + "BT /F 60 Tf .7 .7 -.7 .7 200 300 Tm (DRAFT) Tj ET", "Clear."),
        (
            "BT /F 11 Tf 72 700 Td (50 ) Tj /S 11 Tf (m) Tj /F 11 Tf (g, 10) Tj 4 Ts /F 7 Tf (9) Tj ET",
            "50 µg, 10^9",
        ),
        ("72 699 9 9 re S 72 685 9 9 re S 72 685 m 81 694 l S " + down(88, 700, "Mass", "Edema"), "- Edema"),
    ],
)
def test_a_page_reads_as_it_looks(drawing, expected):
    assert seen(pdf(drawing)) == expected


@pytest.mark.parametrize("turn", [0, 90])
def test_a_page_on_its_side(turn):
    assert seen(pdf(f"0 1 -1 0 800 0 cm {TABLE}", extra=f"/Rotate {turn}")) == SIDES


@settings(max_examples=15)
@given(st.permutations(range(5)))
def test_the_order_of_drawing_does_not_matter(order):
    lines = ["HISTORY:", "Old mass.", "FINDINGS:", "No mass.", "A cyst."]
    assert seen(pdf("".join(at(72, 700 - 16 * n, lines[n]) for n in order))) == "|".join(lines)


def widget(y, settings, x=150, width=200):
    return f"<</Subtype /Widget /Rect [{x} {y - 3} {x + width} {y + 10}] {settings}>>"


def test_a_forms_values_stand_where_their_fields_are():
    labels = down(72, 700, "Pleura:", "Side:", "Mass:", "Cyst:") + down(90, 644, "Edema", "Fracture")
    fields = [
        widget(700, "/FT /Tx /V (Effusion)"),
        widget(686, "/Parent <</FT /Ch /V (1) /Opt [[(0) (right)] [(1) (left)]]>>"),
        widget(672, "/FT /Tx"),
        widget(658, "/FT /Tx /V (None)"),
        widget(658, "/FT /Tx /V (Hidden) /F 2", x=400),
        widget(644, "/FT /Btn /AS /Off", 72, 12),
        widget(630, "/FT /Btn /AS /Yes", 72, 12),
        "<</Subtype /FreeText /Rect [72 590 300 604] /Contents (Typed on.)>>",
    ]
    expected = "Pleura: Effusion|Side: left|Cyst: None|- Fracture|Typed on."
    assert seen(pdf(labels, annotations=" ".join(fields))) == expected


@pytest.mark.parametrize(
    "margins",
    [
        lambda page: at(72, 760, "Testperson, MRN 000111") + at(300, 40, f"- {page} -"),
        lambda page: at(72, 750, f"Testperson, sheet {page}") + down(72, 60, "Confidential.", "Do not copy."),
        lambda page: at(72, 736, "Confidential information."),
        lambda page: at(72, 750, "Testperson, continued, page 2") * (page == 2),
    ],
)
def test_running_lines_go(margins):
    pages = (down(72, 700, "A cyst.", "There is no evidence of"), down(72, 700, "pneumothorax.", "A mass."))
    expected = "A cyst.|There is no evidence of pneumothorax.|A mass."
    assert seen(pdf(*(page + margins(number) for number, page in enumerate(pages, 1)))) == expected


def test_a_footer_on_one_page_only_steps_out_of_the_sentence():
    first = down(72, 120, "A cyst.", "There is no evidence of") + at(72, 40, "Radiology Department")
    assert seen(pdf(first, at(72, 720, "pneumothorax."))).endswith("no evidence of pneumothorax.")


def test_a_footer_goes_even_where_the_body_reaches_it():
    footer = at(72, 72, "Testperson, Alex")
    pages = down(72, 102, "A cyst.", "There is no sign of") + footer, at(72, 720, "pneumothorax.") + footer
    assert seen(pdf(*pages)) == "A cyst.|There is no sign of pneumothorax."


def test_a_single_pages_header_goes_if_it_names_the_patient():
    assert seen(pdf(at(72, 750, "Testperson, Alex  MRN 000111") + at(72, 700, "A cyst."))) == "A cyst."


def test_a_finding_that_opens_two_pages_stays():
    pages = [at(72, 720, "A nodule.") + at(72, 680, f"{side} lung.") for side in ("Left", "Right")]
    assert seen(pdf(*pages)) == "A nodule.|Left lung.|A nodule.|Right lung."


TEXT = pdf(at(72, 700, PROSE))


def test_a_picture_that_is_no_writing_is_passed_over():
    assert seen(joined(picture_page(photograph()), TEXT, pdf(""))) == PROSE
    assert (
        seen(joined(TEXT, picture_page(photograph(), "1 g " + at(72, 300, "Figure 1"))))
        == f"{PROSE}|Figure 1"
    )
    assert seen(joined(TEXT, password="")) == PROSE


def test_a_scan_with_a_text_layer_is_read():
    assert seen(picture_page(scan(1), "3 Tr " + at(72, 500, PROSE))) == PROSE


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        ((SAMPLES / "damaged-page.pdf").read_bytes, "Page 2 of a.pdf is damaged"),
        (
            lambda: pdf(down(72, 700, *LEFT, *RIGHT), pack=lambda data: zlib.compress(data)[:-30]),
            "Page 1 .* damaged",
        ),
        (
            lambda: pdf(at(72, 700, PROSE), "BT /F 11 Tf 72 700 Td (A mass) Tj \x8f\x9a#k"),
            "Page 2 .* damaged",
        ),
        (lambda: pdf(at(72, 700, PROSE) + "/Missing Do"), "Page 1 .* damaged"),
        (
            lambda: pdf(at(72, 700, PROSE), "").replace(b"/Contents 6", b"/Contents 9"),
            "Page 2 .* damaged",
        ),
        (lambda: pdf(at(72, 700, "A \x01\x02\x03 mass")), "Page 1 .* font"),
        (lambda: joined(picture_page(scan()), TEXT), "Page 1 .* scan"),
        (lambda: joined(picture_page(scan(), at(72, 700, "Outside report", 20)), TEXT), "Page 1 .* scan"),
        (lambda: joined(TEXT, picture_page(scan(1), at(72, 770, PROSE))), "Page 2 .* scan"),
        (lambda: picture_page(scan(), at(72, 700, PROSE)), "Page 1 .* picture of writing"),
        (
            lambda: joined(
                picture_page(scan(20).rotate(3, fillcolor=255).point(lambda grey: grey * 0.85)), TEXT
            ),
            "Page 1 .* scan",
        ),
        (lambda: joined(TEXT, password="secret"), "needs a password"),
        (lambda: pdf(*[""] * 201), "201 pages"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_page_and_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        seen(make())
