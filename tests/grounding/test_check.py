import pytest

from summarizers.grounding.compare import compare_one, says_the_same
from summarizers.grounding.source import Evidence

SOURCE = [
    "There is a small left effusion and a right pneumothorax.",
    "A 9 mm nodule, previously 6 mm, may represent a granuloma.",
    "The heart is mildly enlarged.",
    "No displaced fracture or edema.",
    "Take 5 mg of warfarin daily.",
]


def problems(statement):
    return tuple(difference.kind for difference in compare_one(statement, Evidence.of(*SOURCE)).differences)


@pytest.mark.parametrize(
    "statement", [*SOURCE, "Mild cardiomegaly.", "Right pneumothorax.", "0.9 cm nodule.", "No edema."]
)
def test_supported(statement):
    assert problems(statement) == ()


@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        ("Left pneumothorax.", "side"),
        ("6 mm nodule.", "size"),
        ("No effusion.", "negation"),
        ("Edema.", "negation"),
        ("Granuloma.", "doubt"),
        ("No fracture.", "broader"),
        ("Pneumonia.", "added"),
        ("Small pneumothorax.", "moved"),
        ("Enlarged nodule.", "moved"),
        ("Recommend CT.", "added"),
        ("Take 50 mg of warfarin daily.", "number"),
    ],
)
def test_unsupported(statement, problem):
    assert problem in problems(statement)


@pytest.mark.parametrize(
    ("statement", "sentence", "is_same"),
    [
        ("Hepatitis A.", "Hepatitis B.", False),
        ("Hepatitis A.", "There is hepatitis A.", True),
        ("INR of 6.8.", "The INR was 6.8.", True),
        ("6 mm nodule.", "9 mm nodule (was 6 mm).", False),
        ("3 x 3 mm nodule.", "3 x 1 mm nodule.", False),
    ],
)
def test_letters_and_numbers_are_exact(statement, sentence, is_same):
    assert (not compare_one(statement, Evidence.of(sentence)).differences) == is_same


def test_saying_less_is_not_saying_the_same():
    assert says_the_same("Mild cardiomegaly.", SOURCE[2])
    assert not says_the_same("Cardiomegaly.", SOURCE[2])
    assert not says_the_same("Small effusion and a right pneumothorax.", SOURCE[0])
    assert not says_the_same("Effusions, left greater than right.", "Effusions, right greater than left.")
