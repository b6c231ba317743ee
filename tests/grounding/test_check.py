import pytest

from summarizers.grounding.check import Evidence, says_the_same
from summarizers.grounding.claims import read_claims

SOURCE = [
    "There is a small left effusion and a right pneumothorax.",
    "A 9 mm nodule, previously 6 mm, may represent a granuloma.",
    "The heart is mildly enlarged.",
    "No displaced fracture or edema.",
    "Take 5 mg of warfarin daily.",
]


def problems(statement):
    return Evidence([read_claims(sentence) for sentence in SOURCE]).check(statement).problems


@pytest.mark.parametrize(
    "statement", [*SOURCE, "Mild cardiomegaly.", "Right pneumothorax.", "0.9 cm nodule.", "No edema."]
)
def test_supported(statement):
    assert problems(statement) == ()


@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        ("Left pneumothorax.", "wrong side"),
        ("6 mm nodule.", "wrong number"),
        ("No effusion.", "negation flipped"),
        ("Edema.", "negation flipped"),
        ("Granuloma.", "hedge turned into certainty"),
        ("No fracture.", "denies more than the source does"),
        ("Pneumonia.", "not in the source: Pneumonia"),
        ("Small pneumothorax.", "not in the source: Small pneumothorax"),
        ("Enlarged nodule.", "not in the source: Enlarged nodule"),
        ("Recommend CT.", "not in the source: Recommend CT"),
        ("Take 50 mg of warfarin daily.", "not in the source: Take 50 mg of warfarin daily"),
    ],
)
def test_unsupported(statement, problem):
    assert problem in problems(statement)


def test_saying_less_is_not_saying_the_same():
    assert says_the_same("Mild cardiomegaly.", SOURCE[2])
    assert not says_the_same("Cardiomegaly.", SOURCE[2])
    assert not says_the_same("Small effusion and a right pneumothorax.", SOURCE[0])
    assert not says_the_same("Effusions, left greater than right.", "Effusions, right greater than left.")
