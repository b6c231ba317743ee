import random

import pytest

from summarizers.models.generation import Candidate
from summarizers.question.checking import QuestionCheck
from summarizers.question.coverage import without_lead_in
from summarizers.question.reading import read_message
from summarizers.question.result import Correction
from summarizers.question.splicing import Seams
from summarizers.question.summary import read_case
from summarizers.question.wording import reworded_asks


def check(message, candidate):
    return QuestionCheck(read_message(message)).check(candidate)


@pytest.fixture
def composed(monkeypatch):
    """The asks of a message, from a writer that always gives this candidate."""

    def compose(message, candidate):
        beams = [[Candidate(candidate, 1.0)]]
        monkeypatch.setattr(
            "summarizers.question.drafts.generate_all", lambda _, texts, *__: [beams] * len(texts)
        )
        return [statement.text for statement in reworded_asks(read_case(message)).statements]

    return compose


@pytest.mark.parametrize(
    ("message", "candidate"),
    [
        ("I take sertraline. Does it cause sweating?", "What are the treatments for sweating?"),
        ("I take sertraline. Does it cause sweating?", "Where can I find information on sertraline?"),
        ("I take sertraline. Does it cause sweating?", "Does citalopram cause sweating?"),
        ("I take sertraline. Does it cause sweating?", "Does sertraline cause sweating in children?"),
        ("I take sertraline. Does it cause sweating?", "Does sertraline 50 mg cause sweating?"),
        ("Is 1.5 mg of warfarin a lot?", "Is 5 mg of warfarin a lot?"),
        ("I take warfarin 5 mg and metformin 500 mg. Is that a lot?", "Is warfarin 500 mg a lot?"),
        ("I take warfarin 5 mg and metformin 500 mg. Is that a lot?", "Is metformin 5 mg a lot?"),
        ("My left knee and right hip hurt. Why?", "Why does my right knee hurt?"),
        ("I have hepatitis B and a cough. Is there a cure?", "Is there a cure for hepatitis A?"),
        ("I don't have diabetes but my feet tingle. Why?", "Why do my feet tingle with diabetes?"),
        ("Is it safe to not take my insulin?", "Is it safe to take my insulin?"),
        ("Is it safe to take my insulin?", "Is it safe to not take my insulin?"),
        ("Does stress cause gout?", "Does gout cause stress?"),
        ("She has Crohn's. I fear she will die. Can you help her?", "Can you help her die of Crohn's?"),
        (
            "I can't watch my daughter die of Crohn's. Can you help?",
            "Can you help my daughter die of Crohn's?",
        ),
        ("Can lupus spread to the kidneys or harm the eyes?", "Can lupus harm the eyes?"),
        (
            "I had pills for bronchitis. Then I got hives. Is this a side effect?",
            "Is bronchitis a side effect?",
        ),
        ("I want information on lupus.", "Is there lupus?"),
        ("i am on warfarin, which painkiller is safe", "Is warfarin painkiller safe?"),
        ("my son has a rash is it contagious", "Is it contagious to a rash?"),
        ("my son has a rash is it contagious", "Is there a contagious rash?"),
        ("new to insulin, where does it go in the fridge", "Does insulin go in the fridge?"),
        ("My son is ill. Can he take aspirin?", "Can I take aspirin?"),
    ],
)
def test_a_changed_question_is_refused(composed, message, candidate):
    assert candidate not in composed(message, candidate)


@pytest.mark.parametrize(
    ("message", "candidate"),
    [
        ("I take sertraline. Does it cause sweating?", "Does sertraline cause sweating?"),
        ("I have had gout for years. Please help.", "What are the treatments for gout?"),
        ("I take metformin 500 mg. Is warfarin 5 mg safe for me?", "Is warfarin 5 mg safe?"),
        ("I don't know what causes lupus. Can you tell me what causes it?", "What causes lupus?"),
    ],
)
def test_a_faithful_question_passes(message, candidate):
    assert check(message, candidate).problems == ()


def test_a_correction_is_shown_and_never_makes_another_drug():
    fixed = check("What causes diabetis?", "What causes diabetes?")
    assert (fixed.problems, fixed.corrections) == ((), (Correction("diabetis", "diabetes"),))
    for typed, other in [
        ("prednisone", "prednisolone"),
        ("quinine", "quinidine"),
        ("dysphasia", "dysphagia"),
    ]:
        result = check(f"Is {typed} safe?", f"Is {other} safe?")
        assert not result.corrections and (result.problems or typed in result.text)


def test_a_second_question_is_kept(composed):
    message = "I have gout. What causes gout? Also can I fly after knee surgery?"
    assert composed(message, "What causes gout?") == [
        "What causes gout?",
        "Can I fly after knee surgery?",
    ]


def test_a_dropped_drug_gives_way_to_the_patients_words(composed):
    message = "I hurt my back. I am on warfarin and bought ibuprofen. Can I take them together?"
    assert composed(message, "Can I take ibuprofen together?") == [
        "I am on warfarin and bought ibuprofen.",
        "Can I take them together?",
    ]


def test_a_drug_named_earlier_is_kept_for_an_interaction(composed):
    message = "I am on warfarin. I hurt my back gardening. Is ibuprofen safe for me?"
    assert "warfarin" in " ".join(composed(message, "Is ibuprofen safe?"))


def test_the_point_of_a_run_on_question_is_kept(composed):
    message = "my son has lupus is there a camp that i should send him to"
    assert "is there a camp" in " ".join(composed(message, "Should my son have lupus?")).lower()


def test_each_drug_keeps_its_own_symptom():
    draw = random.Random(0)
    for _ in range(12):
        drug, other = draw.sample(["lisinopril", "metformin", "sertraline", "naproxen", "gabapentin"], 2)
        own, others = draw.sample(["a cough", "diarrhea", "a rash", "headaches", "nausea"], 2)
        message = f"I get {own} from {drug}. I get {others} from {other}. Why does it happen?"
        assert check(message, f"Why does {drug} cause {others}?").problems
        assert not check(message, f"Why does {drug} cause {own}?").problems


def test_two_requests_never_become_one(composed):
    message = "I need a refill of losartan. Could you refer me to someone for it, a skin doctor for my mole?"
    asks = composed(message, "Could you refer me to a skin doctor for my losartan mole?")
    assert asks[0] == "Can I get a refill of losartan?" and "losartan" not in asks[-1]


@pytest.mark.parametrize(
    ("message", "candidate"),
    [
        (
            "I take gabapentin and feel dizzy. Should I cut back? Is it ok to have wine with it?",
            "Should I cut back on wine with gabapentin?",
        ),
        ("Please move his visit on the 22nd to a Thursday.", "Can you move his visit to the 22nd?"),
        (
            "I have had tinnitus for two years. I would really like to know what causes it.",
            "What causes tinnitus, and what causes it?",
        ),
        (
            "I fly planes. My eye drifts. I see double by day. I hope there is an operation for this.",
            "Is there an operation for double planes in the eye by day?",
        ),
    ],
)
def test_a_question_pieced_together_is_refused(composed, message, candidate):
    assert candidate not in composed(message, candidate)


def test_strain_grows_with_each_word_from_another_line_and_with_the_writers_doubt():
    message = read_message("I have lupus. My knees ache. The garden flooded. Is swimming safe?")
    seams, sure = Seams(message, {"lupu"}), {"agreement": 1, "doubt": 0}
    wordings = ["Is swimming safe?", "Is swimming safe with lupus?", "Is swimming safe for lupus knees?"]
    strains = [seams.strain(wording, **sure) for wording in wordings]
    assert strains[0] == 0 and strains == sorted(set(strains))
    assert (
        seams.strain(wordings[0], agreement=0.5, doubt=0)
        > 0
        < seams.strain(wordings[0], agreement=1, doubt=2)
    )


def test_a_reason_goes_unless_the_ask_turns_on_it(composed):
    [ask] = composed("Please tell me how to stop snoring because my family is so fed up with me.", "Why?")
    assert ask == "Please tell me how to stop snoring"
    [ask] = composed("Please tell me how to stop snoring because I am pregnant.", "Why?")
    assert "pregnant" in ask
    [ask] = composed("Please tell me how to stop snoring because I have asthma.", "Why?")
    assert "asthma" in ask


def test_a_question_without_its_subject_is_given_it(composed):
    message = "I am worried about chickenpox. Is there a home kit?"
    assert composed(message, "Is there a home kit for chickenpox?") == ["Is there a home kit for chickenpox?"]
    assert "chickenpox" in " ".join(composed(message, "Why?")).lower()


def test_okay_is_no_lead_in_where_it_is_the_question():
    assert without_lead_in("Okay to swim on Friday?") == "Okay to swim on Friday?"
    assert without_lead_in("Okay, can I swim on Friday?") == "can I swim on Friday?"


def test_no_other_wording_is_used_when_the_likeliest_fails(monkeypatch):
    message, faithful = "I take sertraline. Does it cause sweating?", "Does sertraline cause sweating?"

    def asks(*wordings):
        beams = [[Candidate(text, -0.1 * place) for place, text in enumerate(wordings)]]
        monkeypatch.setattr("summarizers.question.drafts.generate_all", lambda *_: [beams])
        return [statement.text for statement in reworded_asks(read_case(message)).statements]

    assert asks(faithful, "Does citalopram cause sweating?") == [faithful]
    assert faithful not in asks("Does citalopram cause sweating?", faithful)


def test_a_request_that_is_worded_as_a_statement_is_an_ask(composed):
    message = "Can you renew my amlodipine? I'd also like a visit to talk about my knee."
    assert "visit" in " ".join(composed(message, "Why?"))
