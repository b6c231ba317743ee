import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizers.text.layout import settle
from summarizers.text.sentences import split_sentences


def lines(text):
    return [line.strip() for line in settle(text).text.split("\n") if line.strip()]


@pytest.mark.parametrize(
    ("supplied", "seen"),
    [
        (
            "No effusion<br>Large <b>right</b> PTX<BR/>Heart &amp; hila",
            "No effusion|Large right PTX|Heart & hila",
        ),
        (
            "<style>p{}</style><!-- x --><p>A cyst &lt;5&nbsp;mm</p><ul><li><p>One</p><li>Two</ul>",
            "A cyst <5 mm|- One|- Two",
        ),
        (
            "<table><tr><td><p>Pneumothorax</p></td><td>None</td></tr><tr><th>Heart:<td>Big</table>",
            "Pneumothorax: None|Heart: Big",
        ),
        (
            "<p><s>No</s> Large effusion, 10<sup>9</sup>, 4<sup>th</sup> rib</p>",
            "Large effusion, 10^9, 4th rib",
        ),
        ("<p>A <s>large effusion</p>", "A large effusion"),
        (
            "## Findings\n**Lungs:** *Clear.*\n\n| Pleura | ~~No~~ Effusion |\n|---|---|",
            "Findings|Lungs: Clear.|Pleura: Effusion",
        ),
        (
            "\\H\\Lungs:\\N\\ Clear\\.br\\Heart \\T\\ hila~Cyst ~5 mm\\X0D0A\\End",
            "Lungs: Clear|Heart & hila|Cyst ~5 mm|End",
        ),
        (
            "MSH|^~\\&|RIS\rPID|1||77\rOBX|1|TX|A^B||No effusion||||F\rOBX|2|TX|A^B||Large PTX||||F",
            "No effusion|Large PTX",
        ),
        (
            "{\\rtf1{\\fonttbl{\\f0 Arial;}}{\\*\\x y}50 \\'b5g \\u8805?3\\par {\\strike No} Mass\\par}",
            "50 µg ≥3|Mass",
        ),
        ("{\\rtf1 \\intbl Effusion\\cell None\\cell\\row\\pard {\\v Hidden} End}", "Effusion: None|End"),
        (
            "Kidney | Size | Stone\n---|---|---\nRight | 9 cm | None\nLeft | | Two",
            "Kidney Right: Size: 9 cm; Stone: None|Kidney Left: Stone: Two",
        ),
        (
            "<table><tr><th><th>Right<th>Left</tr><tr><td>Clot<td>No<td><p>Yes</p></tr></table>",
            "Right Clot: No|Left Clot: Yes",
        ),
        (
            "Findings: There is a ruptured\n\naortic aneurysm. No free\nair or\nfluid.",
            "Findings: There is a ruptured aortic aneurysm. No free air or fluid.",
        ),
        ("Calciﬁed  eﬀu\xadsion,\xa0x 10⁹", "Calcified effusion, x 10⁹"),
        (
            "There is a well-\ndefined mass with no intra-\nor extrahepatic spread.",
            "There is a well-defined mass with no intra- or extrahepatic spread.",
        ),
        ("There is no evidence of\n\npneumothorax.", "There is no evidence of pneumothorax."),
    ],
)
def test_the_text_is_what_a_reader_sees(supplied, seen):
    assert lines(supplied) == seen.split("|")


@pytest.mark.parametrize(
    "text",
    [
        "Nodes <5 mm and cysts >3 mm",
        "A <unclear> mass",
        "T2* and 3*4*5 mm",
        "Dated ___ and ____.",
        "Wrist\n# left radius",
        "R&D; 5 | 6",
        ">5 mm",
    ],
)
def test_what_only_looks_like_markup_stays(text):
    assert settle(text).text == text


def test_offsets_point_into_the_text_as_supplied():
    text = "<p>Rest&nbsp;helps.</p><p>So <b>does</b>  ice.</p>"
    assert [(s.text, text[s.start : s.end]) for s in split_sentences([text])] == [
        ("Rest helps.", "Rest&nbsp;helps."),
        ("So does ice.", "So <b>does</b>  ice."),
    ]


MARKUP = [
    "<p>",
    "</p>",
    "<br>",
    "<td>",
    "<th>",
    "<tr>",
    "---",
    "<li>",
    "<s>",
    "</s>",
    "<sup>",
    "&amp;",
    "**",
    "*",
    "##",
    "|",
    "\\.br\\",
    "{\\rtf1",
    "{",
    "}",
    "\\par",
    "\\cell",
    "\\u233?",
    "\\'e9",
    "OBX|",
    "~",
    "ﬁ",
    "-",
    ":",
    "mass",
    "No",
]


@given(st.lists(st.sampled_from([*MARKUP, " ", "  ", "\n", "\r\n"]), max_size=30).map("".join))
def test_offsets_stay_in_order_and_in_bounds_under_any_markup(text):
    plain = settle(text)
    assert len(plain.starts) == len(plain.ends) == len(plain.text)
    assert list(plain.starts) == sorted(plain.starts) and list(plain.ends) == sorted(plain.ends)
    assert all(0 <= start <= end <= len(text) for start, end in zip(plain.starts, plain.ends, strict=True))
