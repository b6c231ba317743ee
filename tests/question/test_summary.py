import random

import pytest

from summarizers import InputError, summarize_question
from summarizers.methods import cited_by
from summarizers.question.coverage import only_pleads
from summarizers.question.methods import NO_QUESTION
from summarizers.question.reading import read_message
from training.data.questions import QuestionRecord, tidy_types
from training.data.written_messages import read_written_messages
from training.question_examples import locate, resampled


def test_a_side_effect_question_stays_one():
    message = (
        "I started duloxetine in May and it helps. Lately I am drenched at night. Could it cause sweating?"
    )
    result = summarize_question(message)
    assert "sweating" in result.summary and "duloxetine" in result.summary.lower()
    assert "treatment" not in result.summary
    assert result.types and result.focus and all(s.sources for s in result.statements)


def test_a_short_clear_question_comes_back_as_it_is():
    assert (
        summarize_question("Hi, can I take ibuprofen with warfarin? Thanks").summary
        == "Can I take ibuprofen with warfarin?"
    )


def test_a_question_at_the_very_end_is_found():
    result = summarize_question(
        "We went to the lake and the weather was fine. " * 600 + "Is shingles contagious?"
    )
    assert "shingles contagious" in result.summary.lower()


def test_a_bare_report_has_an_ask_and_small_talk_has_none():
    result = summarize_question("Thank you for the visit. The cream worked. I had chest pain today.")
    assert "chest pain" in result.summary and result.routes[0] == "symptom"
    assert result.notices == ("Also mentioned: I had chest pain today.",)
    assert summarize_question("Thanks!").summary == NO_QUESTION


@pytest.mark.parametrize("message", ["", "???", "a " * 200_000, None])
def test_bad_input_is_refused(message):
    with pytest.raises(InputError):
        summarize_question(message)


def test_a_chat_models_inventions_are_stopped(monkeypatch):
    monkeypatch.setenv("MEDBRIEF_QUESTION_CONDITIONED", "HuggingFaceTB/SmolLM2-135M-Instruct")
    monkeypatch.setattr("summarizers.models.torch_engine.MAX_NEW_TOKENS", 24)
    monkeypatch.setattr("summarizers.models.generation.BEAMS", 2)
    result = summarize_question("I take lithium and my hands shake. Is the lithium causing it?")
    assert any(candidate.problems for candidate in result.candidates)
    assert result.summary not in [candidate.text for candidate in result.candidates if candidate.problems]
    assert "lithium" in result.summary


@pytest.mark.parametrize("method", ["reranked", "own-words", "raw-conditioned"])
def test_every_method_gives_the_whole_card(method):
    message = "My dad is 80 and takes digoxin 0.125 mg. He collapsed an hour ago. Can you refill his inhaler?"
    card = summarize_question(message, method=method).to_dict()
    assert [sign["text"] for sign in card["also_mentioned"]] == ["He collapsed an hour ago."]
    assert "digoxin 0.125 mg" in card["facts"][0]["text"]
    assert (card["routes"][:2], card["about"]) == (["symptom", "refill"], "parent")


def test_training_labels():
    assert tidy_types(["Side Effect", "long-term effect", "treatments", "other"]) == ("effects", "treatment")
    assert locate(["hepatitis B"], "A cure for hepatitus B now") == (11, 22)
    cases = [QuestionRecord("", f"What are the treatments for {n}?") for n in range(9)] + [
        QuestionRecord("", "Why?")
    ]
    assert len(resampled(cases, 2, random.Random(0))) == 3


def test_every_ask_is_on_the_card_unless_it_only_pleads():
    draw = random.Random(0)
    for written in draw.sample([m for m in read_written_messages("stopping") if len(m.asks) > 1], 8):
        card = summarize_question(written.text, method="own-words")
        is_shown = cited_by([*card.statements, *card.facts, *card.also_mentioned])
        for ask in read_message(written.text).asks:
            assert is_shown(ask) or only_pleads(ask, card.summary), ask.text


def test_a_message_is_about_the_relative_whose_trouble_it_tells():
    assert (
        summarize_question("My father is 74 and his ankles swell. Should he see someone?").about == "parent"
    )


@pytest.mark.parametrize(
    ("message", "route", "about"),
    [
        (
            "My husband got a statement for $400 that we thought the plan paid. Who can explain it?",
            "billing",
            "partner",
        ),
        ("Is my ferritin back yet? It was drawn on Monday.", "result", "self"),
        ("Could my mother come in on Thursday instead of Monday?", "scheduling", "parent"),
    ],
)
def test_a_route_that_no_word_names_is_found(message, route, about):
    card = summarize_question(message)
    assert (card.routes, card.about) == ((route,), about)
