import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizers import InputError, summarize_answers, summarize_passage, summarize_question
from summarizers.grounding.compare import compare_one
from summarizers.grounding.source import Evidence

ASKED = "How do I take these?"
LEAFLET = """Adults take 500 mg of metformin twice a day. Take atorvastatin once a day.
Metformin may cause diarrhea. Atorvastatin lowers cholesterol. Do not drink alcohol with metformin."""
MESSAGE = "My son has had a swollen left knee for three days. He has no fever. Can he take Advil?"


def passage(draft):
    return summarize_passage(ASKED, LEAFLET, method="lead", draft=draft)


def message(draft):
    return summarize_question(MESSAGE, method="own-words", draft=draft)


@pytest.mark.parametrize(
    ("check", "draft"),
    [
        (passage, "Adults take 0.5 g of Glucophage every 12 hours. Avoid alcohol."),
        (passage, "Lipitor is taken daily, and reduces cholesterol."),
        (message, "Son with left knee swelling x3d, afebrile. Asks about ibuprofen."),
    ],
)
def test_synonyms_and_units_are_no_differences(check, draft):
    assert check(draft).audit == ()


@pytest.mark.parametrize(
    ("check", "draft", "kind"),
    [
        (passage, "Adults take 500 mcg of metformin twice a day.", "number"),
        (passage, "Take atorvastatin twice a day.", "frequency"),
        (passage, "Atorvastatin may cause diarrhea.", "drug"),
        (passage, "Children take 500 mg of metformin twice a day.", "person"),
        (passage, "Atorvastatin raises cholesterol.", "change"),
        (passage, "Drink alcohol with metformin.", "negation"),
        (passage, "Metformin always causes diarrhea.", "doubt"),
        (message, "Son with right knee swelling.", "side"),
        (message, "Son with left ankle swelling.", "site"),
        (message, "Son with left knee swelling for three weeks.", "number"),
        (message, "He has a fever.", "negation"),
        (message, "He has pneumonia.", "unsupported"),
    ],
)
def test_each_kind_of_difference_is_named(check, draft, kind):
    result = check(draft)
    assert kind in [alert.kind for alert in result.audit]
    assert [statement.verdict for statement in result.draft.statements] == ["differs"]


def test_an_alert_points_at_both_places_as_they_were_supplied():
    answers = ["", "Rest helps.", "<p>Take <b>200 mg</b> of ibuprofen.</p>"]
    draft = "**Summary:**\r\n1. Rest helps.\r\n2. Take 800 mg of ibuprofen."
    result = summarize_answers("What helps a sprain?", answers, method="lead", draft=draft)
    [alert] = result.audit
    ours, theirs = ([*answers, draft][span.document][span.start : span.end] for span in alert.sources)
    assert (ours, theirs) == ("2. Take 800 mg of ibuprofen.", "Take <b>200 mg</b> of ibuprofen.")
    assert [statement.verdict for statement in result.draft.statements] == ["agrees", "differs"]


@pytest.mark.parametrize(
    ("check", "draft"),
    [(passage, "The clinic opens late on holidays."), (message, "He also has a rash and vomiting.")],
)
def test_a_statement_with_no_source_never_agrees(check, draft):
    [statement] = check(draft).draft.statements
    assert statement.verdict != "agrees"


def test_a_dosing_caution_must_come_with_its_advice():
    leaflet = (
        "Take 400 mg of ibuprofen for pain. Do not take more than 1,200 mg a day. Store it in a dry place."
    )
    kinds = [
        [alert.kind for alert in summarize_passage(ASKED, leaflet, method="lead", draft=draft).audit]
        for draft in ("Take 400 mg of Advil for pain.", "Take 400 mg of Advil for pain, up to 1.2 g a day.")
    ]
    assert kinds == [["missed"], []]


def test_one_side_of_a_disagreement_is_not_the_whole():
    answers = ["Honey is safe for babies.", "Honey is not safe for babies. It can cause botulism."]
    result = summarize_answers("Is honey safe for babies?", answers, method="lead", draft=answers[0])
    assert [alert.sources[0].document for alert in result.audit if "other side" in alert.message] == [1]


def test_a_draft_changes_nothing_else_and_a_blank_one_is_none():
    assert passage("Take 5 g of metformin.").statements == passage(None).statements
    assert passage(" \n") == passage(None)
    assert passage(None).audit is None


@pytest.mark.parametrize(
    ("draft", "cause"), [(5, "must be text"), ("a " * 10_001, "limit is 20,000"), ("?!", "no words")]
)
def test_an_unusable_draft_is_refused(draft, cause):
    with pytest.raises(InputError, match=cause):
        passage(draft)


FINDINGS = st.lists(
    st.tuples(
        st.sampled_from(["nodule", "cyst", "fracture", "effusion", "abscess"]),
        st.sampled_from(["left", "right"]),
        st.integers(2, 60),
    ),
    min_size=1,
    unique_by=lambda finding: finding[0],
)


@given(FINDINGS, st.sampled_from([" ", " There is also a "]))
def test_strictly_a_finding_keeps_its_own_side_and_size(findings, joint):
    sentences = [f"{size} mm {side} {name}." for name, side, size in findings]
    source = Evidence.of(*(joint + sentence for sentence in sentences))
    for name, side, size in findings:
        other = "left" if side == "right" else "right"
        assert not compare_one(f"{side} {name}", source).differences
        assert not compare_one(f"{size / 10} cm {side} {name}", source).differences
        assert compare_one(f"{other} {name}", source).differences
        assert compare_one(f"{size + 1} mm {name}", source).differences
        assert compare_one(f"No {name}", source).differences


WORDS = """no left right 5 mm mg daily, and or with if my son warfarin L4-5 nodule ( ) : normal may
previously than 0"""


@given(*[st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=12).map(" ".join)] * 2)
def test_any_two_sentences_can_be_compared(statement, sentence):
    comparison = compare_one(statement, Evidence.of(sentence))
    assert set(comparison.sentences) <= {0}
    if "warfarin" in statement and "warfarin" not in sentence:
        assert comparison.differences
