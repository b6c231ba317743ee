import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers.question.reading import read_message


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from(
            ["SUBJECT:", "MESSAGE:", "hi", "Why", "no", "pain", "?", ".", "\n", "é", "thanks", "...", ">"]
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
