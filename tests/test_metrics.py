import pytest

from summarizers.metrics import rouge


@pytest.mark.parametrize(
    "reference",
    ["Left effusion. 2 nodules.", "1. Left effusion.\n2. 2 nodules.", "1) Left effusion. 2) 2 nodules."],
)
def test_list_numbers_are_not_scored(reference):
    assert set(rouge("1. Left effusion.\n2. 2 nodules.", reference).values()) == {100}


def test_other_numbers_are_scored():
    assert rouge("1.5 cm cyst", "2.5 cm cyst")["rouge1"] == 75
