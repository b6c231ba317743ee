from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizers.clinical.reader import read_mentions, status_at


@pytest.mark.parametrize(
    ("sentence", "word", "status"),
    [
        ("The study is negative for pulmonary embolism.", "embolism", "absent"),
        ("Effusion:none", "Effusion", "absent"),
        ("Consolidation: left base", "Consolidation", "present"),
        ("No fracture, dislocation or foreign body, but there is an effusion.", "foreign", "absent"),
        ("No fracture, dislocation or foreign body, but there is an effusion.", "effusion", "present"),
        ("There is no evidence of\npneumothorax.", "pneumothorax", "absent"),
        ("No change in the effusion.", "effusion", "present"),
        ("No pneumothorax, small effusion.", "effusion", "present"),
        ("No pneumothorax, cardiomegaly.", "cardiomegaly", "uncertain"),
        ("Large effusion, pneumothorax is not seen.", "effusion", "present"),
        ("No bleeding within the tumour.", "tumour", "present"),
        ("Pneumonia cannot be excluded.", "Pneumonia", "uncertain"),
        ("Opacity, which may be pneumonia.", "Opacity", "present"),
        ("Opacity, which may be pneumonia.", "pneumonia", "uncertain"),
        ("The pneumothorax has resolved.", "pneumothorax", "resolved"),
        ("Interval resolution of the effusion.", "effusion", "resolved"),
        ("The pneumothorax has nearly resolved.", "pneumothorax", "present"),
        ("The pneumothorax has not resolved.", "pneumothorax", "present"),
        ("Hemorrhage: No hemorrhagic foci.", "Hemorrhage", "absent"),
        ("Fracture: No displacement.", "Fracture", "present"),
        ("None of the following is present: perforation, abscess, ileus.", "abscess", "absent"),
        ("Dissection is ruled out.", "Dissection", "absent"),
        ("No known allergies.", "allergies", "absent"),
        ("No evidence of the known mass.", "mass", "present"),
        ("Pneumothorax is not seen on the prior or current study.", "Pneumothorax", "absent"),
        ("no pleural effusion pneumothorax at the apex", "pneumothorax", "uncertain"),
        ("No fluid collection or compression deformity.", "deformity", "absent"),
    ],
)
def test_status(sentence, word, status):
    assert status_at(sentence, sentence.index(word)) == status


WORDS = "no not without , and or but the is there effusion left resolved may cannot be excluded seen : ; ? in"


@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=14).map(" ".join))
def test_mentions_are_in_order_and_lose_no_finding(sentence):
    mentions = read_mentions(sentence)
    assert all(a.end <= b.start for a, b in pairwise(mentions))
    assert sum(mention.text.count("effusion") for mention in mentions) == sentence.count("effusion")


@given(
    st.sampled_from(["", "The lungs are clear, but ", "No effusion; ", "No fracture, and "]),
    st.sampled_from(
        [
            "it is not possible to {verb} {thing}",
            "this study does not allow us to {verb} {thing}",
            "CT is not sensitive enough to {verb} {thing}",
            "we can't confidently {verb} {thing}",
            "motion makes it impossible to {verb} {thing}",
            "one cannot be certain that there is no {thing}",
            "{thing} is difficult to {verb}",
            "{thing} cannot, on this study, be {done}",
            "{thing} has not been {done}",
            "{thing} is neither confirmed nor {done}",
            "{thing} remains to be {done}",
            "{thing} should be {done}",
        ]
    ),
    st.sampled_from([("exclude", "excluded"), ("rule out", "ruled out"), ("dismiss", "dismissed")]),
    st.sampled_from(["a dissection", "early appendicitis", "left PTX", "zqabcd"]),
)
def test_doubt_worded_as_a_denial_is_doubt(opening, frame, verbs, thing):
    sentence = opening + frame.format(verb=verbs[0], done=verbs[1], thing=thing) + "."
    assert status_at(sentence, sentence.index(thing) + len(thing) - 1) == "uncertain"
