import pytest

from summarizers.text.words import Wording


def test_filler_makes_no_difference():
    assert Wording.of("Sprains can also be treated at home.").repeats(
        Wording.of("- Sprains can be treated at home")
    )


@pytest.mark.parametrize(
    "difference",
    [
        ("20 mg", "40 mg"),
        ("0.5 mg", "5 mg"),
        (".5 mg", "5 mg"),
        ("two tablets", "three tablets"),
        ("aspirin", "no aspirin"),
        ("it is safe", "it isn't safe"),
        ("aspirin", "warfarin"),
        ("hepatitis A", "hepatitis"),
        ("> 5", "< 5"),
        ("aspirin before warfarin", "warfarin before aspirin"),
    ],
)
def test_one_real_difference_makes_no_duplicate(difference):
    a, b = (
        Wording.of(f"Most adults with long lasting joint pain are told {part} every day.")
        for part in difference
    )
    assert not a.repeats(b)
    assert not b.repeats(a)
