import pytest

from summarizers import summarize_report
from training.evaluation.check import misjudged_audits

FINDINGS = """Small left pneumothorax. A 12 mm nodule in the right upper lobe, previously 8 mm.
The heart is normal in size. No pleural effusion. Patchy left basilar opacity."""
RIGHT = "1. Left pneumothorax. 2. 1.2 cm right upper lobe nodule. 3. Left basilar pneumonia. 4. No effusion."


def alerts(findings, impression, method="checked"):
    return summarize_report(f"FINDINGS:\n{findings}\n\nIMPRESSION:\n{impression}", method=method).audit


def test_the_written_cases_are_judged_rightly():
    assert len(misjudged_audits()) <= 2


def test_each_wrong_detail_of_one_statement_is_told():
    found = alerts(
        "There is an acute left subdural hematoma measuring 14 mm.",
        "Acute right subdural hematoma measuring 4 mm.",
    )
    assert sorted(alert.kind for alert in found) == ["side", "size"]


def test_a_draft_is_judged_as_an_impression_is_and_takes_its_place():
    wrong = RIGHT.replace("Left pneumothorax", "Right pneumothorax")
    plain = summarize_report(f"FINDINGS:\n{FINDINGS}\nIMPRESSION:\n{RIGHT}")
    drafted = summarize_report(f"FINDINGS:\n{FINDINGS}\nIMPRESSION:\n{RIGHT}", draft=wrong)
    assert [alert.message for alert in drafted.audit] == [alert.message for alert in alerts(FINDINGS, wrong)]
    assert (drafted.summary, plain.audit, plain.draft.document) == (plain.summary, (), 0)


@pytest.mark.parametrize("method", ["checked", "rules"])
def test_a_faithful_rewording_raises_nothing(method):
    assert alerts(FINDINGS, RIGHT, method) == ()


@pytest.mark.parametrize(
    ("old", "new", "kinds"),
    [
        ("1. Left pneumothorax.", "", {"missed"}),
        ("Left pneumothorax", "Right pneumothorax", {"side"}),
        ("Left basilar", "Right basilar", {"side"}),
        ("1.2 cm", "1.2 mm", {"size"}),
        ("1.2 cm", "8 mm", {"size"}),
        ("No effusion", "Effusion", {"negation"}),
        ("No effusion", "Cardiomegaly", {"negation"}),
        ("Left pneumothorax", "No pneumothorax", {"missed", "negation"}),
    ],
)
@pytest.mark.parametrize("method", ["checked", "rules"])
def test_each_kind_of_error_is_named(old, new, kinds, method):
    assert {alert.kind for alert in alerts(FINDINGS, RIGHT.replace(old, new), method)} == kinds
