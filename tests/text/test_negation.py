import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizers.text.details import Amount, amounts, sides
from summarizers.text.negation import clauses, phrases, status_at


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
    ],
)
def test_status(sentence, word, status):
    assert status_at(sentence, sentence.index(word)) == status


WORDS = "no not without , and or but the is there effusion left resolved may cannot be excluded seen : ; ? in"


@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=14).map(" ".join))
def test_phrases_cover_the_sentence_exactly(sentence):
    parts = [sentence[p.start : p.end] for clause in clauses(sentence) for p in phrases(sentence, *clause)]
    assert "".join(parts) == sentence


def test_sizes_compare_across_units():
    assert amounts("1.2 cm") == amounts("12mm") == amounts("1,2 centimetres") == (Amount(12, "mm"),)
    assert amounts("a 2.4 x 1.9 cm mass at T12, and 5 mm x 1 cm") == amounts("24 x 19 mm, 5 x 10 mm")


def test_sides_include_abbreviations():
    assert sides("RUL nodule, Lt effusion, bibasilar scars, bright cleft") == ("right", "left", "bilateral")
