import numpy as np
import pytest

from summarizers.answers.case import read_case
from summarizers.answers.estimators import CONTEXT_WORDS, candidates
from summarizers.answers.scores import blend, ensemble, members
from summarizers.methods import PAPER_W
from summarizers.text.sentences import split_sentences
from training.answer_examples import jaccard_labels
from training.stack import Scored, ensemble_weights


def test_context_is_two_sentences_each_side_within_one_answer():
    read = candidates(split_sentences(["One. Two. Three. Four. Five. Six.", "Seven."]), "context")
    assert read[3] == "Two. Three. <t1> Four. <t2> Five. Six."
    assert read[6] == "<t1> Seven. <t2>"


@pytest.mark.parametrize("size", [10, 70, 500])
def test_context_goes_first_and_the_candidate_stays(size):
    long, candidate = "Far " + "off " * 200 + "near.", "Keep" + " this" * (size - 1) + "."
    read = candidates(split_sentences([f"{long} {candidate} {long}"]), "context")[1]
    assert f"<t1> {candidate} <t2>" in read
    assert len(read.split()) == max(CONTEXT_WORDS, size) + 2


def test_labels_follow_a_lightly_edited_copy():
    sentences = ["Rest the ankle for two whole days.", "Rest is nice.", "Ice packs", "Raise the leg."]
    assert jaccard_labels(sentences, "Rest the ankle for two days. Ice packs Raise the leg.") == [1, 0, 1, 1]


def test_the_ensemble_weighs_members_by_normalized_rouge():
    weights = ensemble_weights([Scored(None, None, None, {"a": 30.0, "b": 10.0})])
    assert weights == {"a": 0.75, "b": 0.25}
    assert blend({"a": np.array([1.0, 0]), "b": np.array([0, 1.0])}, weights).tolist() == [0.75, 0.25]


def test_each_member_is_a_model_of_its_own():
    case = read_case("What causes shingles?", ["Shingles is caused by a virus. We open at nine."])
    scores = members(case)
    assert len({round(scores[name][0], 6) for name in scores if name != "markov"}) == 4
    blended = ensemble(case, PAPER_W)
    assert min(v[0] for v in scores.values()) < blended[0] < max(v[0] for v in scores.values())
