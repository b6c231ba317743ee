import pytest

from summarizers.answers.paragraph import grounded
from summarizers.text.sentences import split_sentences


def paragraph(source, draft):
    sentences = split_sentences([source])
    return [statement.text for statement in grounded(draft, sentences, range(len(sentences)))]


@pytest.mark.parametrize(
    ("source", "draft"),
    [
        ("Take 5 mg of warfarin daily.", "Take 50 mg of warfarin daily."),
        ("Take 5 mg of warfarin daily.", "Take 5 mg of aspirin daily."),
        ("Take 5 mg of warfarin daily.", "Take 5 mg of warfarin."),
        ("Do not take aspirin.", "Take aspirin."),
        ("Aspirin may cause bleeding.", "Aspirin causes bleeding."),
        ("Aspirin is safe in adults.", "Aspirin is safe."),
        ("For adults, aspirin is safe.", "Aspirin is safe."),
        ("Aspirin is safe, unless you have an ulcer.", "Aspirin is safe."),
        ("Take aspirin, if your doctor agrees.", "Take aspirin."),
        ("Pain causes stress.", "Stress causes pain."),
    ],
)
def test_a_changed_meaning_gives_way_to_the_source(source, draft):
    assert paragraph(f"{source} We open at nine.", draft) == [source]


def test_an_aside_may_go():
    assert paragraph("A graft uses your own bone (autograft).", "A graft uses your own bone.") == [
        "A graft uses your own bone."
    ]


@pytest.mark.parametrize(
    "draft",
    ["Rest helps, and ice helps", "Rest helps, and ice helps,", "Rest helps, and ice", "Rest helps, and"],
)
def test_a_beam_that_ends_early_still_gives_a_whole_sentence(draft):
    assert paragraph("Rest helps, and ice helps.", draft) == ["Rest helps, and ice helps."]


def test_an_item_keeps_its_lead_in():
    assert paragraph("Do not:\n- drive a car\n\nRest.", "Drive a car.") == ["Do not:", "- drive a car"]


def test_a_draft_with_no_source_gives_the_chosen_sentences():
    assert paragraph("Rest helps. Ice helps.", "Call 911.") == ["Rest helps.", "Ice helps."]
