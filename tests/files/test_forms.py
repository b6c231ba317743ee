"""Tables, check boxes and fields, which every kind of document shares."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizers.text.layout import settle, visible
from summarizers.text.markup import marks


def seen(text):
    return "|".join(" ".join(line.split()) for line in visible(text).text.split("\n") if line.strip())


def table(*rows):
    cells = ("".join(f"<td>{cell}</td>" for cell in row.split("|")) for row in rows)
    return f"<table><tr>{'</tr><tr>'.join(cells)}</tr></table>"


@pytest.mark.parametrize(
    ("supplied", "expected"),
    [
        (
            table("Vein|Right|Left", "Popliteal|Patent|Clot"),
            "Right Popliteal vein: Patent|Left Popliteal vein: Clot",
        ),
        (table("|L|R", "Effusion|X|", "Mass||"), "Left Effusion: Present"),
        (
            table("Right kidney|Left kidney", "Normal|Stone<br>Cyst"),
            "Right kidney: Normal|Left kidney: Stone|Left kidney: Cyst",
        ),
        (table("Right|Finding|Left", "None|Effusion|Small"), "Right Effusion: None|Left Effusion: Small"),
        (
            table("Finding|Present|Absent", "Mass||X", "Effusion|✓|", "Edema|☐|☐"),
            "Mass: Absent|Effusion: Present",
        ),
        (table("|Yes|No|Comment", "Effusion|☒|☐|left"), "Effusion: Yes|Effusion: left"),
        (table("|Present|Absent", "Mass|No|Yes"), "Mass: No|Mass: Absent"),
        (table("Present|Absent", "Effusion|Mass"), "Effusion: Present|Mass: Absent"),
        (table("Valve|None|Mild|Severe", "Aortic stenosis|||X"), "Aortic stenosis valve: Severe"),
        (table("Lesion|Prior|Current", "Nodule|5 mm|9 mm"), "Lesion Nodule: Prior: 5 mm; Current: 9 mm"),
        (
            table("|Right|Left", "Size|Normal|Abnormal", "Cyst|No|No"),
            "Right Size: Normal|Left Size: Abnormal|Right Cyst: No|Left Cyst: No",
        ),
        (table("|Volume (L)|Range", "FEV1|2.1|3"), "FEV1: Volume (L): 2.1; Range: 3"),
        (table("Effusion|Left|Small", "Mass|Right|Large"), "Effusion: Left; Small|Mass: Right; Large"),
        (
            table("Kidneys|Right 9 cm|Left 11 cm", "Liver|Cyst|Small"),
            "Kidneys: Right 9 cm; Left 11 cm|Liver: Cyst; Small",
        ),
        (table("Effusion|Small|Pneumothorax|None"), "Effusion: Small; Pneumothorax: None"),
        (table("☐|Mass", "☒|Effusion"), "- Effusion"),
        (table("Mass|☐", "Effusion|☒"), "- Effusion"),
        (
            table("|Right|Left", "Cyst|No|Yes") + table("Liver|Cyst|Small"),
            "Right Cyst: No|Left Cyst: Yes|Liver: Cyst; Small",
        ),
        (table(f"History: cough|{table('Mass|None')}"), "History: cough|Mass: None"),
        (
            "<table><tr><td rowspan=2><td colspan=2>Right<td colspan=2>Left<tr><td>Yes<td>No<td>Yes<td>No"
            "<tr><td colspan=5>Deep veins<tr><td>Clot<td><td>X<td>X<td></table>",
            "Deep veins|Right Clot: No|Left Clot: Yes",
        ),
        (
            "<table><tr><td><td>Right<td>Left<tr><td>Effusion<td colspan=2>Small</table>",
            "Bilateral Effusion: Small",
        ),
    ],
)
def test_a_cell_takes_its_meaning_from_its_headings(supplied, expected):
    assert seen(supplied) == expected


@pytest.mark.parametrize(
    ("supplied", "expected"),
    [
        ("☐ Pneumothorax\n☒ Left effusion", "- Left effusion"),
        ("[ ] Pneumothorax\n[x] Left effusion", "- Left effusion"),
        ("☒ No effusion ☐ Mass ☒ Pneumothorax", "- No effusion; Pneumothorax"),
        ("Pneumothorax: ☐ Yes ☒ No Effusion: ☒ Yes ☐ No", "Pneumothorax: No|Effusion: Yes"),
        ("Pneumothorax Yes ☐ No ☒", "Pneumothorax: No"),
        ("Pneumothorax: Yes ☐ No ☒ Effusion: Yes ☒ No ☐", "Pneumothorax: No|Effusion: Yes"),
        ("Pneumothorax: ☐ Yes ☐ No\nLungs are clear.", "Lungs are clear."),
        ("Pneumothorax? ☐ Yes ☐ No\nMass? ☒ Yes ☐ No", "Mass? Yes"),
        ("There is a ☒ left ☐ right pneumothorax. No mass.", "There is a left pneumothorax. No mass."),
        ("There is a ☐ left ☒ right pneumothorax.", "There is a right pneumothorax."),
        ("☐ A mass in the left lower\nlobe\n☒ Edema", "- Edema"),
        (
            "☐ Stop taking aspirin seven days before surgery.",
            "- Stop taking aspirin seven days before surgery.",
        ),
        ("Lungs: [ ] Clear.", "Lungs: [ ] Clear."),
    ],
)
def test_only_what_is_ticked_is_said(supplied, expected):
    assert seen(supplied) == expected


@pytest.mark.parametrize(
    ("supplied", "expected"),
    [
        ('<p><span style="display: none">No <span>x</span></span>Mass<i hidden> gone</i></p>', "Mass"),
        ('<style>.x {text-decoration: line-through}</style><p><span class="x">No </span>Mass</p>', "Mass"),
        ('<p>50 <font face="Symbol">m</font>g, 10<sup>-3</sup> m</p>', "50 µg, 10^-3 m"),
        ("<p><input type=checkbox> Mass<br><input checked type=checkbox> Edema</p>", "- Edema"),
        ("<p>There is <select><option>a<option selected>no</select> mass.</p>", "There is no mass."),
        ('<p>Pleura: <input value="Effusion"></p><p>Mass: <input type="text"></p>', "Pleura: Effusion"),
        ("<html><p>No\nMass</p><pre>One\nTwo</pre></html>", "No Mass|One|Two"),
        (r"{\rtf1{\fonttbl{\f0 Arial;}{\f1\fcharset2 Symbol;}}50 {\f1 m}g, 10{\super 9}/L}", "50 µg, 10^9/L"),
        (r'{\rtf1 50 {\field{\*\fldinst SYMBOL 109 \\f "Symbol" \\s 12}{\fldrslt\f3\fs24}}g}', "50 µg"),
        (
            r"{\rtf1 There is {\field{\*\fldinst FORMDROPDOWN "
            r"{\*\formfield{\fftype2\ffres1{\*\ffl a}{\*\ffl no}}}}"
            r"{\fldrslt}} mass.\par{\field{\*\fldinst FORMCHECKBOX "
            r"{\*\formfield{\fftype1\ffres25\ffdefres0}}}} Edema}",
            "There is no mass.",
        ),
        (
            r"{\rtf1\intbl\cell Right\cell Left\cell\row\intbl Clot\cell No\cell Old\par New\cell\row}",
            "Right Clot: No|Left Clot: Old|Left Clot: New",
        ),
        (r"{\rtf1 A.{\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt Mass\par}}}}", "A.|Mass"),
    ],
)
def test_html_and_rtf_read_as_they_look(supplied, expected):
    assert seen(supplied) == expected


PIECES = [
    *"☐☒:.? \n",
    *[
        "<table>",
        "</table>",
        "<tr>",
        "<td>",
        "<td colspan=2>",
        "<th rowspan=2>",
        "<select>",
        "</select>",
        "<p>",
    ],
    *[
        "<sup>",
        "</sup>",
        "<input>",
        "Right",
        "Left",
        "Yes",
        "No",
        "X",
        "mass",
        "9",
        r"\par ",
        r"\cell ",
        r"\row ",
    ],
    marks.BLANK,
]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_offsets_stay_in_order_and_no_mark_is_left(text):
    plain = settle(text)
    assert len(plain.starts) == len(plain.ends) == len(plain.text)
    assert list(plain.starts) == sorted(plain.starts)
    assert not [character for character in plain.text if "\ufdd0" <= character <= "\ufdef"]


@given(
    st.lists(st.booleans(), min_size=1, max_size=5),
    st.sampled_from(["{box} {name}", "{name} {box}"]),
    st.sampled_from("\n "),
)
def test_an_option_is_read_exactly_when_it_is_ticked(ticks, layout, between):
    names = ["Mass", "Edema", "Rib fracture", "Cyst", "Nodule"]
    form = between.join(
        layout.format(box="☐☒"[tick], name=name) for tick, name in zip(ticks, names, strict=False)
    )
    assert [name in seen(form) for name in names[: len(ticks)]] == ticks
