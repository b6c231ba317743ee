import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizers.clinical.dangers import danger_signs
from summarizers.question.checking import Checker
from summarizers.question.reading import read_message
from summarizers.question.result import Correction, Ranked
from summarizers.question.wording import compose


def check(message, candidate, focus="sertraline gout lupus warfarin bronchitis crohn rash insulin"):
    return Checker(read_message(message), focus).check(candidate)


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
def test_a_changed_question_is_refused(message, candidate):
    assert check(message, candidate).problems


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


def test_a_correction_is_shown_and_never_touches_a_drug():
    fixed = check("What causes diabetis?", "What causes diabetes?")
    assert (fixed.problems, fixed.corrections) == ((), (Correction("diabetis", "diabetes"),))
    for typed, other in [
        ("prednisone", "prednisolone"),
        ("quinine", "quinidine"),
        ("dysphasia", "dysphagia"),
    ]:
        result = check(f"Is {typed} safe?", f"Is {other} safe?")
        assert not result.corrections and (result.problems or typed in result.text)


def emergencies(message):
    return [line.text for line in read_message(message).lines if any(danger_signs(line.text))]


def composed(message, *candidates, focus=""):
    ranked = [Ranked(text, 1, 1, 1, 1, 1, check(message, text).problems, ()) for text in candidates]
    return [statement.text for statement in compose(read_message(message), focus, ranked)[0]]


def test_a_second_question_is_kept():
    message = "I have gout. What causes gout? Also can I fly after knee surgery?"
    assert composed(message, "What causes gout?") == [
        "What causes gout?",
        "Also can I fly after knee surgery?",
    ]


def test_a_dropped_drug_gives_way_to_the_patients_words():
    message = "I hurt my back. I am on warfarin and bought ibuprofen. Can I take them together?"
    assert composed(message, "Can I take ibuprofen together?") == [
        "I am on warfarin and bought ibuprofen.",
        "Can I take them together?",
    ]


def test_a_drug_named_earlier_is_kept_for_an_interaction():
    message = "I am on warfarin. I hurt my back gardening. Is ibuprofen safe for me?"
    assert "warfarin" in " ".join(composed(message, "Is ibuprofen safe?"))


@pytest.mark.parametrize(
    "sentence",
    [
        "My chest feels tight.",
        "i cant breathe when i lie down",
        "I took 30 tylenol tablets last night.",
        "Sometimes I think about killing myself.",
        "I don't want to live anymore.",
        "I have never had chest pain like this.",
        "No fever but I have chest pain.",
        "No fever, chest pain since Monday.",
        "There is no relief from the chest pain.",
        "I am not sure why I am short of breath.",
        "No cough and my chest hurts.",
        "It feels like an elephant is sitting on my chest.",
        "My stools are black and tarry.",
        "I have been saving up my pills.",
        "The baby has stopped moving.",
        "I can't feel my left arm.",
        "I can't walk to the door without chest pain.",
        "I don't like this chest pain.",
        "no fever chest pain since monday",
        "The chest pain has not gone away.",
    ],
)
def test_an_emergency_is_quoted(sentence):
    assert emergencies(f"What helps eczema? {sentence}") == [sentence]


@pytest.mark.parametrize(
    "sentence",
    [
        "No chest pain.",
        "I don't have any chest pain or trouble breathing.",
        "I am not suicidal.",
        "No fever, chest pain, or shortness of breath.",
        "I have no thoughts of self-harm.",
    ],
)
def test_a_denied_one_is_not(sentence):
    assert emergencies(f"What helps eczema? {sentence}") == []


@given(
    st.lists(
        st.sampled_from(
            ["SUBJECT:", "MESSAGE:", "hi", "Why", "no", "pain", "?", ".", "\n", "é", "thanks", "..."]
        )
    )
)
def test_lines_are_ordered_stretches_of_the_message(words):
    text = " ".join(["gout", *words])
    message, end = read_message(text), 0
    for line in message.lines:
        assert end <= line.start < line.end and text[line.start : line.end].split() == line.text.split()
        end = line.end
    assert sum(line.text.count("pain") for line in message.lines) == words.count("pain")


def test_the_point_of_a_run_on_question_is_kept():
    message = "my son has lupus is there a camp that i should send him to"
    assert composed(message, "Should my son have lupus?") == [message]


@pytest.mark.parametrize(
    "run_on",
    [
        "hi, i take statins and my legs ache a lot lately, can statins cause leg pain",
        "i started metformin last week does metformin cause diarrhea",
        "my son has a rash is it contagious",
        "been on lisinopril a month and have a dry cough, is this normal",
        "i have gout what foods are bad for it",
        "my bp is 150/95 is that too high",
        "took two doses by mistake will that hurt me",
        "i had my gallbladder out last year, are eggs ok to eat",
        "I have shingles, when will the pain stop",
        "my wife is pregnant can she take ibuprofen",
        "i missed my pill yesterday do i take two today",
        "got a tick bite last week should it be checked",
        "have had hiccups 3 days why does this happen",
        "i am on warfarin, which painkiller is safe",
        "my baby has a fever of 39 does she need a doctor",
        "new to insulin, where does it go in the fridge",
        "im on sertraline and keep sweating, could the sertraline be the reason",
        "had knee surgery in may am i allowed to drive",
        "my mom has dementia who can help with her care",
        "i have asthma would a humidifier help",
    ],
)
def test_a_question_with_no_mark_is_found_in_a_run_on_sentence(run_on):
    assert [ask.text in run_on + "." for ask in read_message(f"{run_on}. Where is the clinic?").asks] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    "statement",
    [
        "Thanks for the refill, all good now.",
        "The new tablets are working, will call next week.",
        "I feel much better and can walk to the shops again.",
        "My knee is still sore, is getting better though.",
        "I could not come on Monday, will rebook.",
        "I stopped the tablets, which made me feel sick.",
        "My results are back and are all normal.",
        "I will take the tablets as you said.",
        "Just to say the rash has gone, can now sleep well.",
        "The good news is that the scan was clear.",
        "The only trouble is it tastes bad.",
        "I do take it every day.",
        "She can now eat and does not cough.",
    ],
)
def test_a_statement_with_the_same_words_asks_nothing(statement):
    assert not read_message(statement).asks
