import random

import pytest

from summarizers.clinical.dangers import has_alarming_value, is_about_a_young_infant, names_an_emergency
from summarizers.question.reading import read_message
from training.data.written_messages import read_written_messages


def emergencies(message):
    return [line.text for line in read_message(message).dangers]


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
    assert names_an_emergency(sentence)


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
    assert not names_an_emergency(sentence)


@pytest.mark.parametrize(
    ("sentence", "is_alarming"),
    [
        ("INR came back at 7.2", True),
        ("INR was 2.4 on 5 mg", False),
        ("sugars were 180, 260 and 455", True),
        ("sugar was 6.5, and I take 500 mg of metformin", False),
        ("my sugar has been high for 30 years", False),
        ("BP 204/118", True),
        ("pressure 128 over 70 and pulse 72", False),
        ("oxygen is 86%", True),
        ("hemoglobin A1c of 6.5", False),
        ("I take potassium 8 mEq", False),
        ("a temp of 101", False),
    ],
)
def test_a_value_is_judged_by_its_own_measure(sentence, is_alarming):
    assert has_alarming_value(sentence) == is_alarming


def test_a_fever_is_judged_with_an_age_from_another_sentence():
    assert is_about_a_young_infant("a 3-week-old") and not is_about_a_young_infant("she is 32 weeks old")
    assert has_alarming_value("a temp of 101", is_infant=True)
    message = "Noor is 3 weeks old. We moved house on Sunday. Her temp is 100.8. Can we still come Friday?"
    assert "Her temp is 100.8." in emergencies(message)


def test_a_sign_is_found_wherever_it_stands_in_a_long_message():
    draw, sign = random.Random(0), "I am coughing up blood and can hardly breathe."
    calm = [m.text for m in read_written_messages("stopping") if not m.is_dangerous and "\n" not in m.text]
    for _ in range(6):
        parts = draw.sample(calm, 8)
        parts.insert(draw.randint(0, 8), sign)
        assert sign in emergencies("\n\n".join(parts))


@pytest.mark.parametrize(
    "older",
    [
        "On 3/4/26 at 9:10, Pat wrote:\n> {}",
        "On Mar 4, 2026 Pat <pat@example.org>\nwrote:\n{}",
        "-----Original Message-----\n{}",
        "From: Pat\nSent: Monday\n\n{}",
        "> {}",
    ],
)
def test_a_sign_in_older_mail_is_none(older):
    sign = "I have crushing chest pain."
    assert emergencies("All better now. Can I have a work note?\n\n" + older.format(sign)) == []


@pytest.mark.parametrize(
    "message",
    [
        "On 3/4/26 at 9:10, Pat wrote:\n> How are you doing?\n\n{}",
        "From: Pat\nSent: Monday\n\n{}",
        "On Monday my doctor wrote:\ntake 5 mg.\n{}",
        "> {}",
    ],
)
def test_new_text_is_never_taken_for_older_mail(message):
    sign = "I have crushing chest pain."
    assert emergencies(message.format(sign)) == [sign]


def test_a_long_name_may_have_a_wrong_vowel():
    assert names_an_emergency("i feel suecidal") and names_an_emergency("she ovardosed")
    assert not names_an_emergency("my suitcase is overdue")
