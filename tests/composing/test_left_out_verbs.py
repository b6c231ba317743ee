import pytest

from summarizers import summarize_answers, summarize_passage
from summarizers.composing.text import ReadText
from summarizers.composing.vocabulary import bare_auxiliary
from summarizers.text.sentences import split_sentences


def ends_in_a_caution(text):
    return ReadText(split_sentences([text])).is_caution(1)


@pytest.mark.parametrize(
    "text",
    ["Rest helps. Café trips don't.", "Ice helps. Heat doesn’t.", "Chickenpox is contagious. Eczema is not."],
)
def test_to_deny_a_plain_fact_is_no_caution(text):
    assert not ends_in_a_caution(text)


@pytest.mark.parametrize(
    "text",
    [
        "Tea mixes safely with it. Alcohol doesn't.",
        "Showers are allowed. Baths are not.",
        "Most people can have the vaccine. Pregnant women cannot.",
        "Some people stop the tablets early. Don't.",
        "You may want to drive home. Please don't.",
        "The pain should ease in a day. Call us if it doesn't.",
    ],
)
def test_to_deny_that_something_is_safe_is_one(text):
    assert ends_in_a_caution(text)


@pytest.mark.parametrize(
    "text",
    ["Take it, hungry or not.", "Some heal, but many do not.", "You must not:", "Don't.", "It won't hurt."],
)
def test_a_sentence_that_has_its_own_verb_borrows_none(text):
    assert not bare_auxiliary(text)


def test_advice_is_not_over_the_length_for_such_a_denial():
    result = summarize_answers("What helps?", ["Rest helps. Café trips don't."], sentences=1)
    assert (result.summary, result.notices) == ("Rest helps.", ())


def test_such_a_denial_comes_with_the_sentence_that_has_its_verb():
    text = "We open at nine. Paracetamol is safe in pregnancy. Ibuprofen isn't. Parking is free."
    summary = summarize_passage("Can I take ibuprofen?", text, sentences=1).summary
    assert summary == "Paracetamol is safe in pregnancy.\nIbuprofen isn't."
