import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizers.answers.case import read_case
from summarizers.selection import Length, select


def choose(answers, scores, length):
    case = read_case("What helps?", answers)
    return select(case.sentences, case.wordings, np.array(scores, dtype=float), length)


def test_a_repeat_gives_way_and_the_order_is_the_sources():
    selection = choose(["Rest helps. Ice helps.", "Ice also helps."], [1, 3, 2], Length(2, "sentences"))
    assert selection.chosen == [0, 1]
    assert selection.reasons[2] == "Left: repeats sentence 2"


def test_an_item_never_comes_without_its_lead_in():
    assert choose(["Do not:\n- drive\n- swim\n\nRest."], [0, 0, 9, 5], Length(2, "sentences")).chosen == [
        0,
        2,
    ]


def test_one_item_under_opposite_lead_ins_is_no_repeat():
    assert choose(["Do:\n- swim", "Do not:\n- swim"], [1, 2, 1, 2], Length(9, "sentences")).chosen == [
        0,
        1,
        2,
        3,
    ]


@given(st.lists(st.tuples(st.integers(2, 30), st.floats(0, 1)), min_size=1, max_size=20), st.integers(1, 80))
def test_stays_within_the_words_unless_one_sentence_is_over(sentences, limit):
    answers = [f"Step {number}" + " rest" * (size - 2) for number, (size, _) in enumerate(sentences)]
    selection = choose(answers, [score for _, score in sentences], Length(limit, "words"))
    words = sum(sentences[index][0] for index in selection.chosen)
    assert selection.chosen and len(selection.reasons) == len(sentences)
    assert selection.over_length == (words > limit)
    assert words <= limit or len(selection.chosen) == 1


def test_a_pronoun_brings_its_subject():
    answers = ["Aspirin is risky. It thins the blood. Rest helps. It is wise to walk."]
    assert choose(answers, [0, 9, 5, 1], Length(2, "sentences")).chosen == [0, 1]
    assert choose(answers, [0, 0, 0, 9], Length(1, "sentences")).chosen == [3]


def test_past_enough_only_a_sure_sentence_is_added():
    answers = ["Rest helps a lot. Ice helps too. Parking is free."]
    assert choose(answers, [0.9, 0.6, 0.4], Length(100, "words", enough=3)).chosen == [0, 1]


@pytest.mark.parametrize(
    ("chances", "taken"), [([0.9, 0.1, 0.1], [0]), ([0.9, 0.1, 0.8], [0, 2]), ([0.3] * 3, [0, 1, 2])]
)
def test_an_adaptive_length_stops_where_the_expected_f_score_peaks(chances, taken):
    length = Length(100, "words", enough=0, sure=None)
    assert choose(["Rest helps. Ice numbs. Walk later."], chances, length).chosen == taken
