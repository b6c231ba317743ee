import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers import summarize_report
from summarizers.report.summary import read_case
from training.evaluation.layouts import LAYOUTS, wrapped

SENTENCES = [
    "The heart is normal in size.",
    "There is no focal infiltrate, pleural effusion or pneumothorax.",
    "The lungs are clear.",
    "No acute fracture is seen.",
    "Calcified granuloma in the left upper lobe.",
    "There is a well-defined 2.4 x 1.9 cm mass in the right lower lobe, previously 1.1 cm.",
    "Large right pneumothorax.",
    "It is not possible to exclude an aortic dissection.",
    "Moderate left pleural effusion.",
    "The infrarenal aorta demonstrates normal flow and measures 6.2 cm.",
    "No hemorrhagic transformation of the acute left MCA infarct.",
]
HEADER = "CT CHEST\nINDICATION: Fall, query rib fracture.\nCOMPARISON: None.\n\nFINDINGS:\n"
REPORTS = st.builds(
    lambda sentences, joint: HEADER + joint.join(sentences),
    st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=7, unique=True),
    st.sampled_from([" ", "\n", "\n\n"]),
)


def impression(report):
    return summarize_report(report, method="rules").summary.lower()


@pytest.mark.parametrize("name", LAYOUTS)
@settings(max_examples=60)
@given(REPORTS)
def test_no_layout_changes_the_impression_or_what_the_writer_reads(name, report):
    changed = LAYOUTS[name](report)
    assert impression(changed) == impression(report)
    assert read_case(changed).source == read_case(report).source


@given(REPORTS, st.integers(30, 100), st.sampled_from([str, str.upper, str.lower]))
def test_nor_does_wrapping_at_any_width_in_any_case(report, width, case):
    assert impression(wrapped(case(report), width)) == impression(report)


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.parametrize("count", [5, len(SENTENCES)], ids=["normal", "abnormal"])
def test_the_default_method_gives_the_same_and_cites_the_text_as_supplied(name, count):
    report = HEADER + " ".join(SENTENCES[:count])
    changed = LAYOUTS[name](report)
    result = summarize_report(changed)
    assert result.summary.lower() == summarize_report(report).summary.lower()
    assert ("no acute" in result.statements[0].text.lower()) == (count == 5)
    assert all(item.text == changed[item.start : item.end] for item in result.sentences + result.findings)
    assert result.left_out[0].sources[0].start == changed.lower().index("calci")
