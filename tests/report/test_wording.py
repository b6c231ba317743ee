"""These use the rules alone, which keep every finding, so that only the wording is tested."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizers import summarize_report


def lines(findings, title=""):
    result = summarize_report(f"{title}\nFINDINGS:\n{findings}", method="rules")
    return [point.text for point in result.statements]


@pytest.mark.parametrize(
    ("findings", "expected"),
    [
        (
            "A 7 mm nodule is identified in the left lung (series 4, image 62).",
            "7 mm nodule in the left lung.",
        ),
        ("Additionally, there is a small left pleural effusion.", "Small left pleural effusion."),
        (
            "The MRI reveals a mass in the pancreas measuring 3 cm in size.",
            "Mass in the pancreas measuring 3 cm.",
        ),
        (
            "A 2 cm mass in the liver, hyperintense on T2, with smooth margins, likely a metastasis.",
            "2 cm mass in the liver, likely a metastasis.",
        ),
        ("On the STIR sequence, there is a fracture of the left talus.", "Fracture of the left talus."),
    ],
)
def test_whole_phrases_are_cut(findings, expected):
    assert lines(findings) == [expected]


@pytest.mark.parametrize(
    "sentence",
    [
        "Fractures of the left tibia, fibula and talus.",
        "Hepatic mass, with no enhancement.",
        "Hepatic mass, possibly with enhancement.",
        "Renal masses, with enhancement on the left.",
        "Hepatic mass, with increase in signal since the prior study.",
        "Hepatic mass, with hyperintense hemorrhage.",
        "A pneumothorax is not identified on the left, but cannot be excluded.",
        "A nodule is seen in the left lung and measures 9 mm.",
    ],
)
def test_lists_denials_doubts_sides_changes_and_diseases_are_never_cut(sentence):
    assert lines(sentence) == [sentence]


PHRASES = st.sampled_from(
    [
        "with smooth margins",
        "hyperintense on T2",
        "without calcification",
        "possibly infected",
        "extending to the left",
        "which shows enhancement",
        "with no hemorrhage",
        "likely malignant",
    ]
)


@given(st.lists(PHRASES, max_size=5, unique=True))
def test_in_any_order_of_phrases_each_stays_whole_or_goes_and_only_looks_go(phrases):
    [line] = lines(", ".join(["There is a 3 cm mass in the liver", *phrases]) + ".")
    opening, *kept = line.removesuffix(".").split(", ")
    assert opening == "3 cm mass in the liver"
    assert kept == [phrase for phrase in phrases if phrase in kept]
    assert set(phrases) - set(kept) <= {
        "with smooth margins",
        "hyperintense on T2",
        "which shows enhancement",
    }


@pytest.mark.parametrize(
    ("findings", "expected"),
    [
        ("LIVER: Diffuse steatosis.", "Diffuse hepatic steatosis."),
        ("PLEURA: Small right effusion.", "Small right pleural effusion."),
        ("RIGHT KIDNEY: An exophytic mass.", "Exophytic right renal mass."),
        ("BOWEL: The appendix is dilated to 13 mm.", "The appendix is dilated to 13 mm."),
        ("L4-L5: Moderate canal stenosis.", "Moderate canal stenosis at L4-L5."),
        (
            "Medial meniscus: Tear of the posterior horn.",
            "Tear of the posterior horn of the medial meniscus.",
        ),
        ("SPLEEN: Enlarged, with a 2 cm cyst.", "Spleen: Enlarged, with a 2 cm cyst."),
        ("ZQABCD: The left kidney is enlarged.", "Zqabcd: The left kidney is enlarged."),
        (
            "PLACENTA: A retroplacental clot lifts half of it.",
            "Placenta: Retroplacental clot lifts half of it.",
        ),
        ("Biceps tendon: Absent from the groove.", "Biceps tendon: Absent from the groove."),
        ("The gallbladder is normal in shape. The wall is thickened.", "The gallbladder wall is thickened."),
    ],
)
def test_a_line_names_its_organ_with_no_label_in_capitals(findings, expected):
    assert lines(findings) == [expected]


def test_an_earlier_subject_is_not_lent_to_a_sentence_with_its_own():
    assert lines("The basilar artery is patent. The left M1 segment is occluded 8 mm from its origin.") == [
        "The left M1 segment is occluded 8 mm from its origin."
    ]


def test_the_titles_side_is_said_once_and_a_subheadings_on_each_line():
    findings = "Tear of the ACL.\nFracture of the patella."
    assert lines(findings, "MRI LEFT KNEE") == ["Tear of the left ACL.", "Fracture of the patella."]
    both = lines(f"LEFT KNEE:\n{findings}\n\nRIGHT KNEE:\nTear of the PCL.", "MRI BOTH KNEES")
    assert both == ["Tear of the left ACL.", "Fracture of the left patella.", "Tear of the right PCL."]


@pytest.mark.parametrize("colon", [":", ""])
def test_a_templates_fields_make_one_line_for_each_lesion(colon):
    findings = (
        f"Nodule 1{colon}\nLocation: Left lower\nSize: 0.9 cm\nTI-RADS: 1\n\n"
        f"Nodule 2{colon}\nLocation: Right mid\nSize: 1.8 cm\nTI-RADS: 5"
    )
    assert lines(findings, "US THYROID") == [
        "Nodule 2 (right mid): 1.8 cm, TI-RADS 5.",
        "Nodule 1 (left lower): 0.9 cm, TI-RADS 1.",
    ]


def test_a_list_items_dash_is_no_minus_sign():
    assert lines("-no pneumothorax\n-3 rib fractures on the left") == ["3 rib fractures on the left."]
    assert lines("Osteoporosis, with a T-score of\n-3.1.") == ["Osteoporosis, with a T-score of -3.1."]


def test_a_score_and_advice_go_with_their_finding():
    findings = "Spiculated mass in the left breast.\n\nBI-RADS 5.\n\nBiopsy is recommended."
    assert lines(findings) == ["Spiculated mass in the left breast. BI-RADS 5. Biopsy is recommended."]


@pytest.mark.parametrize(
    ("title", "findings", "expected"),
    [
        ("CT HEAD", "The ventricles are normal.", "No acute intracranial abnormality."),
        ("CT ABDOMEN AND PELVIS", "The liver is normal.", "No acute abnormality in the abdomen or pelvis."),
        ("MRI LEFT KNEE", "The menisci are intact.", "No acute abnormality of the left knee."),
        ("CHEST X-RAY", "The lungs are clear. Mild spondylosis.", "No acute cardiopulmonary abnormality."),
        ("", "The liver is normal.", "No acute abnormality."),
    ],
)
def test_a_normal_exam_gets_one_fitting_line(title, findings, expected):
    assert lines(findings, title) == [expected]


def test_the_answer_comes_after_an_emergency_and_before_the_rest_also_when_it_is_no():
    title = "CT CHEST\nINDICATION: Evaluate for pulmonary embolism."
    findings = (
        "7 mm nodule in the left lung.\nPULMONARY ARTERIES: No filling defect to the segmental level.\n"
    )
    answer = "No pulmonary embolism to the segmental level."
    assert lines(findings, title) == [answer, "7 mm nodule in the left lung."]
    assert lines(f"{findings}PLEURA: Right pneumothorax.", title)[:2] == ["Right pneumothorax.", answer]


def test_a_denial_keeps_its_side_unless_both_sides_have_it():
    title, right = (
        "RENAL US\nINDICATION: Evaluate for hydronephrosis.",
        "RIGHT KIDNEY: 11 cm. No hydronephrosis.",
    )
    assert lines(right, title)[0].startswith("No right hydronephrosis.")
    assert lines(f"{right}\n{right.replace('RIGHT', 'LEFT')}", title)[0].startswith("No hydronephrosis.")


def test_a_denial_of_something_past_does_not_come_before_a_finding():
    title = "CT CHEST\nHISTORY: Right pneumothorax, drained last week."
    assert lines("No pneumothorax. Left lung nodule.", title) == ["Left lung nodule.", "No pneumothorax."]
