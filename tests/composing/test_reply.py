import random

import numpy as np
import pytest

from summarizers import summarize_answers, summarize_passage
from summarizers.answers.case import read_case
from summarizers.answers.methods import FIXED_LENGTH, composed
from summarizers.composing.reply import OVER_FOR_SAFETY
from summarizers.composing.result import NO_ANSWER
from summarizers.methods import Settings
from summarizers.selection import Length
from training.evaluation.leaflets import read_leaflet_cases

REMEDIES = [
    "Hi there! Take 400 mg of ibuprofen for the pain. Never take more than 1,200 mg a day. Walking helps.",
    "Codeine eases stronger pain. It must not be given to children. Avoid:\n- heavy lifting\n- bed rest",
    "Back pain is common. Call 911 if your legs go numb. Good luck!",
]
DISPUTE = ["Yes, you can drive after sedation. Good luck!", "Do not drive after sedation. You may crash."]


@pytest.mark.parametrize("case", read_leaflet_cases("core"), ids=lambda case: case.ask["question"])
def test_the_core_cases_are_right(case):
    assert list(case.faults(case.summarize())) == []


def any_scores_and_lengths(case):
    draw = random.Random(5)
    for _ in range(60):
        length = draw.choice(
            [Length(draw.randint(1, 8), "sentences"), Length(draw.randint(1, 70), "words"), None]
        )
        scores = np.array([draw.random() for _ in case.sentences])
        yield length, composed(case, Settings("stack", length), scores, FIXED_LENGTH)


def test_whatever_the_scores_and_the_length_advice_keeps_its_cautions_and_a_list_its_items():
    for length, result in any_scores_and_lengths(read_case("What helps back pain?", REMEDIES)):
        said = result.summary
        assert "911" in said and "luck" not in said
        assert "400 mg" not in said or "1,200 mg" in said
        assert ("Codeine" in said) == ("children" in said)
        assert ("Avoid: heavy lifting" in said) == ("Avoid: bed rest" in said) == ("bed rest" in said)
        assert result.statements[: len(result.short_answer)] == result.short_answer != ()
        cited = {(span.document, span.start) for own in result.statements for span in own.sources}
        for sentence in result.sentences:
            assert sentence.selected == ((sentence.document, sentence.start) in cited)
            assert sentence.reason.startswith("Taken: " if sentence.selected else "Left: ")
        if length and sum(length.cost(s.text) for s in result.sentences if s.selected) > length.limit:
            assert OVER_FOR_SAFETY in result.notices


def test_whatever_the_scores_and_the_length_a_disagreement_keeps_both_sides():
    for _, result in any_scores_and_lengths(read_case("Can I drive after sedation?", DISPUTE)):
        assert result.summary.startswith("Do not drive after sedation.") and "Yes, you can" in result.summary


def test_the_short_answer_keeps_its_limit_and_a_pronoun_stays_beside_its_noun():
    text = "Take 1 mg of colchicine. Never take more than 6 mg. It can be fatal. We open at nine."
    result = summarize_passage("How much colchicine do I take?", text)
    assert " ".join(own.text for own in result.short_answer) == text.removesuffix(" We open at nine.")


def test_a_conflict_is_two_spans_of_the_answers():
    [pair] = summarize_answers("Can I drive after sedation?", DISPUTE).to_dict()["conflicts"]
    assert [DISPUTE[side["document"]][side["start"] : side["end"]] for side in pair] == [
        s["text"] for s in pair
    ]


def test_a_text_with_no_answer_says_so_and_sets_the_nearest_sentences_apart():
    result = summarize_passage(
        "What is the dose of warfarin?", "Take 5 mg of ramipril daily. We open at nine."
    )
    assert (result.answered, result.summary, result.statements) == (False, NO_ANSWER, ())
    assert result.nearest[0].text == "Take 5 mg of ramipril daily."
    assert result.notices == ("The text does not mention “warfarin”.",)


def test_a_drug_is_found_under_another_name():
    result = summarize_passage("Can I take Advil?", "Do not take ibuprofen with this. We open at nine.")
    assert result.summary == "Do not take ibuprofen with this."


def test_a_baseline_is_left_as_it_is():
    result = summarize_answers("Can I drive after sedation?", DISPUTE, method="lead", sentences=1)
    assert (result.summary, result.answered, result.conflicts) == (
        "Yes, you can drive after sedation.",
        None,
        (),
    )


def test_a_draft_that_drops_a_limit_gets_an_alert():
    result = summarize_answers(
        "What helps back pain?", REMEDIES, draft="Take 400 mg of ibuprofen for the pain."
    )
    quoted = [
        REMEDIES[s.document][s.start : s.end]
        for alert in result.audit
        for s in alert.sources
        if s.document < 3
    ]
    assert "Never take more than 1,200 mg a day." in quoted


def test_a_caution_leaves_room_for_another_answers_point():
    answers = [
        "Rest, ice and elevation help in the first two days. Do not put ice directly on the skin.",
        "Ibuprofen eases the pain. Most sprains heal in two weeks.",
    ]
    summary = summarize_answers("How do I treat a sprained ankle?", answers).summary
    assert all(words in summary for words in ("Rest, ice", "Do not put ice", "Ibuprofen"))
    assert "Most sprains" not in summary


def test_opposite_advice_in_like_words_is_no_repeat():
    answers = [
        "Take the missed dose as soon as you remember on the same day. Never take two doses at once.",
        "If it is the next day, skip the missed dose. Keep tablets away from heat.",
    ]
    for length in ({}, {"sentences": 4}):
        summary = summarize_answers("How do I treat a missed dose of warfarin?", answers, **length).summary
        assert "Take the missed dose" in summary and "skip the missed dose" in summary
