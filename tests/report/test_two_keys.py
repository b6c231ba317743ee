import numpy as np
import pytest

from summarizers import summarize_report
from summarizers.models import encoders
from summarizers.report.second_key import MODEL_CUE
from summarizers.report.sentence_model import LABELS, chances_of, read_labels, sentence_input
from summarizers.report.summary import read_case


def model_says(monkeypatch, label_of):
    def constant(role, texts, progress):
        return np.array([[label == label_of(text) for label in LABELS] for text in texts], dtype=float)

    monkeypatch.setattr(encoders, "label_probabilities", constant)


def acute(report):
    return [item.mention.text for item in read_case(f"FINDINGS:\n{report}").agreed.items if item.ruling.acute]


@pytest.mark.parametrize(
    "sentence",
    [
        "It is not possible to exclude an aortic dissection.",
        "The infrarenal aorta demonstrates normal flow and measures 6.2 cm.",
        "Right lower lobe consolidation.",
        "Severe zqabcd.",
        "The lungs are clear and the mediastinum is wide.",
        "Dense left middle cerebral artery and vascular calcifications.",
        "Nondiagnostic study due to motion.",
        "Osteophytes at the cord.",
        "Postvoid residual 600 mL.",
        "No flow is seen in the left testis.",
        "Cardiothoracic ratio 0.68.",
        "The fetal heart rate is regular at 60 bpm.",
        "No effusion/large pneumothorax.",
    ],
)
def test_the_model_alone_hides_nothing(monkeypatch, sentence):
    model_says(monkeypatch, lambda text: "N")
    assert acute(f"The lungs are clear. {sentence}")


@pytest.mark.parametrize("sentence", ["Normal heart size, zqabcd.", "Zqabcd.", "Left SVC."])
def test_what_only_the_models_can_read_is_at_least_listed(monkeypatch, sentence):
    model_says(monkeypatch, lambda text: "N")
    result = summarize_report(f"FINDINGS:\nThe lungs are clear. {sentence}")
    assert sentence in [point.text for point in (*result.statements, *result.left_out)]
    model_says(monkeypatch, lambda text: "K" if text.endswith(sentence[-4:-1].lower()) else "N")
    assert acute(f"The lungs are clear. {sentence}")


def test_an_emergency_on_no_list_leads_and_a_listed_one_is_told_whatever_the_models_say(monkeypatch):
    report = "Small left effusion. " + "The heart is normal in size. " * 12
    model_says(monkeypatch, lambda text: "C" if "zq" in text else "K" if "effusion" in text else "N")
    first = summarize_report(f"{report}The zqabcd is twisted.").statements[0]
    assert (first.text, first.urgency) == ("The zqabcd is twisted.", "critical")
    assert "pneumothorax" in summarize_report(f"{report}Right pneumothorax.").summary


def test_the_rules_alone_hide_nothing(monkeypatch):
    model_says(monkeypatch, lambda text: "K" if "liver" in text else "N")
    result = summarize_report("The lungs are clear. The liver is normal.")
    assert result.summary == "1. The liver is normal."
    assert [f.cue for f in result.findings if f.acute] == [MODEL_CUE]


def test_a_normal_clause_is_cut_from_a_finding_only_if_the_model_agrees(monkeypatch):
    report = "There is a left renal mass, and the spleen is normal."
    model_says(monkeypatch, lambda text: "K" if "mass" in text else "N")
    assert summarize_report(report).summary == "1. Left renal mass."
    model_says(monkeypatch, lambda text: "K")
    assert "spleen" in summarize_report(report).summary


def test_words_that_the_rules_dont_know_need_the_model_to_clear_them(monkeypatch):
    model_says(monkeypatch, lambda text: "N")
    assert acute("The zqabcd is intact.") == []
    assert "zqabcd" in summarize_report("FINDINGS: The zqabcd is intact.", method="rules").summary


@pytest.mark.parametrize(
    "report",
    [
        "HISTORY: Cough. Large right pneumothorax.\nThe heart is normal.",
        "TECHNIQUE: CT head.\n\nLarge right pneumothorax.\n\nOTHER FINDINGS: The heart is normal.",
        "DIAGNOSIS:\nOn the right there is a large pneumothorax.\nThe heart is normal.",
    ],
)
def test_a_finding_that_was_taken_for_context_comes_back(report):
    assert "pneumothorax" in summarize_report(report).statements[0].text


@pytest.mark.parametrize(
    "context",
    [
        "HISTORY: Fall. Large right pneumothorax last year. Possible rib fracture.\nFINDINGS:",
        "COMPARISON: CT of 2019, which showed a large right pneumothorax.\n",
    ],
)
def test_what_its_heading_vouches_for_stays_context(context):
    assert "pneumothorax" not in summarize_report(f"{context} The heart is normal.").summary


def test_a_bare_name_is_a_subheading_only_if_the_model_agrees(monkeypatch):
    report = "Left SVC\nThe lungs are clear."
    model_says(monkeypatch, lambda text: "H" if text.endswith("svc") else "N")
    assert acute(report) == []
    model_says(monkeypatch, lambda text: "K" if text.endswith("svc") else "N")
    assert acute(report) == ["Left SVC"]


def test_the_shipped_model_tells_abnormal_from_normal_without_the_rules():
    abnormal = [
        "The stomach lies in the left hemithorax",
        "No flow is seen in the left testis",
        "Large right pneumothorax",
    ]
    normal = ["The stomach is unremarkable", "No mass is seen in the left testis", "No pneumothorax"]
    labels = read_labels([sentence_input("", "", text) for text in abnormal + normal])
    assert [chances_of(own).abnormal > 0.5 for own in labels.values()] == [True] * 3 + [False] * 3


def test_an_emergency_is_told_though_the_report_plays_it_down(monkeypatch):
    model_says(monkeypatch, lambda text: "C" if "dissection" in text else "D" if "thorax" in text else "N")
    report = "Aortic dissection. " + "The liver is normal in size. " * 12
    assert "pneumothorax" in summarize_report(f"{report}Left pneumothorax, likely postoperative.").summary


@pytest.mark.parametrize(
    "sentence", ["Simple transverse fracture of the right parietal bone.", "Bibasilar pleural effusions."]
)
def test_a_serious_disease_is_told_though_the_model_gives_it_no_weight(monkeypatch, sentence):
    model_says(monkeypatch, lambda text: "K" if "mass" in text else "D" if sentence[-9:-1] in text else "N")
    report = "Left renal mass. " + "The liver is normal in size. " * 12
    assert sentence in summarize_report(f"{report}{sentence}").summary


def test_a_large_tumour_is_told_though_another_sentence_names_it_in_passing(monkeypatch):
    model_says(monkeypatch, lambda text: "C" if "occluded" in text else "K")
    report = (
        "The right upper lobe artery and the right upper lobe bronchus are occluded by the tumor, as are "
        "the segmental branches that arise from each of them on the way to the apex of the right lung. "
        "The heart is normal. Solid tumor in the right upper lobe measuring 120 x 113 mm, in broad contact "
        "with the pleura and with the wall of the chest over the whole of its lateral and posterior surface."
    )
    assert "120 x 113 mm" in summarize_report(report).summary
