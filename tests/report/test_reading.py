import tomllib
from pathlib import Path

import pytest

from summarizers import InputError, summarize_report
from summarizers.report.reading import read_report

SENTENCES = tomllib.loads((Path(__file__).parent / "sentences.toml").read_text(encoding="utf-8"))


def urgencies(sentence):
    return {line.urgency for line in read_report(f"FINDINGS:\n{sentence}").lines}


def findings(report):
    return summarize_report(report, method="rules").findings


def test_the_sentence_model_clears_none_that_must_be_kept():
    told = {s: summarize_report(f"FINDINGS:\n{s}").statements for s in SENTENCES["kept"].splitlines()}
    assert [s for s, points in told.items() if all(point.urgency == "normal" for point in points)] == []


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_abnormal_and_unknown_statements_are_kept(case):
    kept = {"critical", "actionable"}
    assert [s for s in SENTENCES["kept"].splitlines() if not urgencies(case(s)) & kept] == []


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_normal_and_incidental_statements_are_not(case):
    assert [
        s for s in SENTENCES["dropped"].splitlines() if urgencies(case(s)) - {"normal", "incidental"}
    ] == []


@pytest.mark.parametrize(
    ("text", "urgency"),
    [
        ("PANCREAS:\nSimple cyst.", "actionable"),
        ("Sigmoid colon: Normal caliber. Mucosal thickening.", "actionable"),
        ("Kidneys and bladder:\nSimple cyst.", "incidental"),
        ("Sinuses:\nMild mucosal thickening.", "incidental"),
    ],
)
def test_a_subheading_says_whether_a_finding_is_in_its_usual_place(text, urgency):
    assert urgencies(text) - {"normal"} == {urgency}


@pytest.mark.parametrize(
    ("first", "is_title"),
    [
        ("US DVT left leg", True),
        ("CT PE study", True),
        ("CT PE right lower lobe", False),
        ("US: DVT left leg", False),
    ],
)
def test_an_exam_named_after_a_disease_is_no_finding(first, is_title):
    assert len(read_report(f"{first}. The vessels are otherwise patent.").lines) == (1 if is_title else 2)


def test_each_finding_has_its_details():
    report = "New 14 mm left upper lobe nodule, and free air, but no pneumothorax. CT is advised."
    nodule, air, denied, advice = findings(report)
    assert report[nodule.start : nodule.end] == "New 14 mm left upper lobe nodule"
    assert (nodule.side, nodule.site, nodule.measurements, nodule.change) == (
        "left",
        "upper lobe",
        ("14 mm",),
        "New",
    )
    assert (nodule.urgency, air.urgency, air.cue) == ("actionable", "critical", "free air")
    assert (denied.abnormal, denied.status, denied.status_cue) == (False, "absent", "no")
    assert advice.recommendation


@pytest.mark.parametrize(
    "report",
    [
        "INDICATION: Known cancer.\nFINDINGS: Left effusion.\nIMPRESSION: Cancer.",
        "Clinical history\r\nKnown cancer.\r\n\r\nResults\r\nLeft effusion.\r\n\r\nConclusion\r\nCancer.",
        "Indication Known cancer.\nProtocol Two views.\nFindings\nLeft effusion.\nConclusion Findings agree.",
        "history: known cancer. comparison: none. findings: Left effusion. impression: cancer.",
        "**History:** Known cancer.\n## Findings\nLeft effusion.\n**Impression:** Cancer.",
        "IMPRESSION: Cancer.\nFINDINGS: Left effusion.",
        "HISTORY: Woman of 60. Known cancer.\n\nLeft effusion.",
        "Indication: Known cancer. Left effusion.",
        "History of cancer. Left effusion.",
        "Riverside Clinic\nMRN: 123\nCHEST X-RAY\nFINDINGS - Left effusion.\nSigned by: the radiologist",
    ],
)
def test_only_the_findings_are_findings(report):
    assert [line.text for line in read_report(report).lines] == ["Left effusion."]


@pytest.mark.parametrize(
    "report",
    [
        "Large disc extrusion makes an\nimpression\non the cord.",
        "The wrist is normal.\nImpression fracture of the humeral head.",
        "Large left effusion.\nOther findings: none.",
        "TECHNIQUE: CT head.\nThere is a large bleed.",
        "FINDINGS: Clear lungs.\nIMPRESSION: Normal.\nADDENDUM: Large left pneumothorax.",
    ],
)
def test_no_heading_swallows_a_finding(report):
    assert any(finding.acute for finding in findings(report))


@pytest.mark.parametrize(
    ("report", "message"),
    [
        ("", "empty"),
        ("INDICATION: Cough.\nFINDINGS:\nIMPRESSION: Pneumonia.", "no findings"),
        (
            "Preheat the oven, season the chicken breast and roast it until golden brown all over.",
            "look like a radiology",
        ),
        ("My knee hurts and I want to know if I broke it.", "look like a radiology"),
        ("Il existe une fracture de la clavicule avec un déplacement dans le plan frontal.", "English"),
        pytest.param("No mass. " * 30_000, "limit is 250,000", id="oversized"),
    ],
)
def test_bad_input_is_refused(report, message):
    with pytest.raises(InputError, match=message):
        read_report(report)


@pytest.mark.parametrize(
    "unit",
    ["no mass, ", "left and ", "not seen ", "1 x ", "may or ", "mild, ", "normal, 4 mm, ", "findings: "],
)
def test_a_sentence_without_end_is_read_to_its_end(unit):
    assert findings(f"FINDINGS: {unit * 3_000} but a pneumothorax.")[-1].urgency == "critical"


@pytest.mark.parametrize(
    ("report", "sides"),
    [
        ("Left lung:\nClear.\nA mediastinal mass.\nCompression fracture.", ["", ""]),
        ("Left lung:\nA nodule.\nAn effusion.\nFracture of T8.\nAn abscess.", ["left", "left", "", ""]),
        ("Right kidney: A stone. Hydronephrosis.\nAn abscess.", ["right", "right", ""]),
        ("LEFT KNEE\nMenisci: A tear.\nBones: A fracture.\n\nAn abscess.", ["left", "left", ""]),
        ("LEFT SIDE\nA thrombus.\nOTHER FINDINGS\nA nodule.", ["left", ""]),
        ("RIGHT:\nA mass.\nLEFT:\nA mass.\nThe uterus is enlarged.", ["right", "left", ""]),
    ],
)
def test_a_subheadings_side_reaches_its_own_lines_and_no_others(report, sides):
    assert [finding.side for finding in findings(f"CT SCAN\n{report}") if finding.abnormal] == sides


@pytest.mark.parametrize(
    "title",
    [
        "LEFT WRIST X-RAY",
        "XR WRIST LEFT 3 VIEWS",
        "Radiographs, wrist (left)",
        "EXAM: Wrist, 2 views, Lt",
        "XR L WRIST",
    ],
)
def test_a_title_gives_its_side_wherever_that_stands(title):
    result = summarize_report(f"{title}\nFINDINGS: Scaphoid fracture.", method="rules")
    assert (result.summary, result.findings[0].side) == ("1. Left scaphoid fracture.", "left")
