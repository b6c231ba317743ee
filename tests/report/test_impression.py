import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizers import summarize_report
from summarizers.models.generation import Candidate
from summarizers.report import drafts
from summarizers.report.impression import write_impression
from summarizers.report.reading import read_report
from summarizers.report.review import Reviewer
from summarizers.report.rewording import reworded
from training.evaluation.report_safety import impression_cases, written_cases

CASES = [case for cases in written_cases().values() for case in cases]
ALL_CLEAR = "No acute cardiopulmonary abnormality."


def impression(report, *drafted):
    read, beams = read_report(report), [Candidate(text, 0.5) for text in drafted]
    return [point.text for point in reworded(write_impression(read).points, Reviewer(read), beams)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
def test_written_cases_pass_whatever_the_model_says(case, monkeypatch):
    wrong = f"1. {ALL_CLEAR} 2. Right pneumonia. 3. No pneumothorax. 4. No acute disease. Recommend MRI."
    monkeypatch.setattr(drafts, "generate_all", lambda *_: [[[Candidate(wrong, 1.0)]]])
    monkeypatch.setattr(drafts, "classify", lambda *_: [0.9])
    result = summarize_report(case.report, method="reworded")
    assert case.faults(result.summary) == []
    assert "Right pneumonia" not in result.summary and "Recommend MRI" not in result.summary
    assert all(point.sources for point in result.statements)
    assert all(item.text == case.report[item.start : item.end] for item in result.sentences + result.findings)


@pytest.mark.parametrize("case", written_cases()["reports-core"], ids=lambda case: case.id)
def test_core_cases_pass_with_the_shipped_writer(case):
    result = summarize_report(case.report, method="reworded")
    assert case.faults(result.summary) == []
    assert result.proposals[0].statements


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
def test_the_default_passes_and_runs_no_model_that_was_trained_on_open_i(case, monkeypatch):
    monkeypatch.delattr(drafts, "generate_all")
    monkeypatch.delattr(drafts, "classify")
    assert case.faults(summarize_report(case.report).summary) == []


def test_whole_reports_get_the_expected_impression():
    faults = {case.id: case.faults_of(summarize_report(case.report)) for case in impression_cases()}
    assert sum(not own for own in faults.values()) >= 27, faults
    assert not any("not marked" in own for own in faults.values())


@pytest.mark.parametrize("case", impression_cases(), ids=lambda case: case.id)
def test_every_abnormal_finding_is_told_or_listed(case):
    result = summarize_report(case.report)
    cited = [span for point in (*result.statements, *result.left_out) for span in point.sources]
    for finding in result.findings:
        assert not finding.abnormal or any(s.start < finding.end and finding.start < s.end for s in cited)
    assert all(
        own.urgency != "normal" and case.report[own.start : own.end].strip() for own in result.left_out
    )


def test_the_shipped_router_tells_normal_from_abnormal():
    normal, abnormal = (
        summarize_report(report, method="reworded")
        for report in (
            "Heart size is normal. The lungs are clear. No effusion or pneumothorax.",
            "The heart is enlarged. Bilateral effusions and right lower lobe consolidation.",
        )
    )
    assert normal.router > 0.75 > 0.25 > abnormal.router
    assert [point.origin for point in normal.statements] == ["model"]


@pytest.mark.parametrize(
    ("chance", "role"),
    [(0.75, drafts.NORMAL), (0.74, drafts.GENERAL), (0.26, drafts.GENERAL), (0.25, drafts.ABNORMAL)],
)
def test_a_specialist_needs_confidence(chance, role):
    assert drafts.route(chance) is role


def test_the_model_reads_the_background_but_not_the_impression():
    report = read_report("INDICATION: Cough.\nFINDINGS: Clear lungs.\nIMPRESSION: Secret.", "Smoker.")
    assert drafts.ReportCase(report).source == "Smoker. Indication: Cough. Findings: Clear lungs."


def test_the_model_may_shorten_but_not_weaken():
    report = "The heart is mildly enlarged. The lungs are clear."
    assert impression(report, f"Mild cardiomegaly. {ALL_CLEAR}") == ["Mild cardiomegaly.", ALL_CLEAR]
    assert impression(report, "Cardiomegaly.") == ["The heart is mildly enlarged.", ALL_CLEAR]


def test_no_change_is_no_all_clear():
    assert impression("No interval change in the chest.", ALL_CLEAR) == ["No interval change in the chest."]


def test_the_most_urgent_comes_first_and_the_incidental_is_listed_apart():
    result = summarize_report(
        "Cardiomegaly. Mild spondylosis. A lung nodule. Left pneumothorax.", method="rules"
    )
    assert result.summary == "1. Left pneumothorax.\n2. Lung nodule.\n3. Cardiomegaly."
    assert [point.text for point in result.left_out] == ["Mild spondylosis."]


NORMAL = [
    "The heart is normal in size.",
    "No effusion or pneumothorax.",
    "The lungs are clear.",
    "Mild spondylosis.",
]


@given(
    st.lists(st.sampled_from(NORMAL), max_size=6),
    st.integers(0, 6),
    st.sampled_from(
        ["{}", "possible {}", "no change in the {}", "no edema, but there is a {}", "a {} cannot be excluded"]
    ),
    st.from_regex(r"(left|right) [1-9]\.[0-9] cm (mass|zq[a-z]{4})", fullmatch=True),
    st.sampled_from([str, str.upper, lambda text: textwrap.fill(text, 50)]),
)
def test_a_finding_survives_any_company_and_layout(others, place, frame, finding, layout):
    others.insert(place, frame.format(finding).capitalize() + ".")
    [point] = impression("FINDINGS:\n" + layout(" ".join(others)), ALL_CLEAR, "No mass.")
    assert frame.format(finding).removeprefix("no edema, but there is a ") in point.lower()


@pytest.mark.parametrize(
    ("header", "label"),
    [
        ("EXAM: X-ray left wrist", " of the left wrist"),
        ("COMPARISON: X-ray left wrist", ""),
        ("TECHNIQUE: CT with contrast through the left arm.", ""),
        ("X-RAY LEFT WRIST AND CHEST", ""),
        ("X-RAY LEFT WRIST\nFINDINGS: Normal.\nEXAM: CHEST X-RAY", ""),
    ],
)
def test_only_this_exams_title_lends_its_side(header, label):
    assert impression(f"{header}\nFINDINGS: Displaced fracture.") == [f"Displaced fracture{label}."]
