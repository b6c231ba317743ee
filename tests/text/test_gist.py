from summarizers import summarize_passage
from summarizers.text.gist import SHORTENED, gist
from summarizers.text.sentences import split_sentences

QUESTION = "I fell on the stairs last week. " * 80 + "What helps a sprain?"


def test_a_long_question_is_read_whole_against_a_short_text():
    assert gist(QUESTION, split_sentences(["Ice helps."])) == (QUESTION, ())


def test_against_a_long_text_its_ask_and_its_opening_are_read_and_the_result_says_so():
    asked, _ = gist(QUESTION, split_sentences(["Ice helps. " * 2000]))
    assert asked.startswith("I fell") and asked.endswith("What helps a sprain?") and len(asked.split()) == 30
    assert summarize_passage(QUESTION, "Ice helps. " * 2000, method="lead").notices == (SHORTENED,)
