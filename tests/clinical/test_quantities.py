import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizers.clinical.quantities import read_quantities
from summarizers.clinical.synonyms import in_plain_words


def equal(one, other):
    [a], [b] = read_quantities(one), read_quantities(other)
    assert a.equals(b) == b.equals(a)
    return a.equals(b)


@pytest.mark.parametrize(
    "pair",
    [
        ("1 g", "1,000mg"),
        ("0.025 mg", "twenty-five micrograms"),
        ("1.2 cm", "12 mm"),
        ("a fortnight", "x14d"),
        ("a month", "four weeks"),
        ("BID", "every 12 hours"),
        ("q8h", "three times a day"),
        ("every Monday", "once a week"),
        ("every other day", "on alternate days"),
    ],
)
def test_the_same_quantity_in_other_words(pair):
    assert equal(*pair)


@pytest.mark.parametrize(
    "pair",
    [
        ("50 mg", "50 mcg"),
        ("5 mg", "5 ml"),
        ("0.5 mg", "5 mg"),
        ("3 days", "3 weeks"),
        ("12 weeks", "13 weeks"),
        ("daily", "weekly"),
        ("twice a day", "twice a week"),
        ("every 4 hours", "four times a day"),
    ],
)
def test_another_quantity(pair):
    assert not equal(*pair)


@given(
    st.lists(st.sampled_from([*"0159./-x, İ", "every ", "mg", " times ", "a day", "q", "h", "%", "ty "])).map(
        "".join
    )
)
def test_any_text_is_read_and_each_quantity_lies_within_it(text):
    assert all(0 <= own.start < own.end <= len(text) for own in read_quantities(text))


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Eliquis", "apixaban"),
        ("my lisinipril", "my lisinopril"),
        ("RUL nodule", "right upper lobe nodule"),
        ("I passed out", "I fainting"),
        ("prednisone and prednisolone", "prednisone and prednisolone"),
        ("hydroxyzine and hydralazine", "hydroxyzine and hydralazine"),
    ],
)
def test_plain_words(text, plain):
    assert in_plain_words(text) == plain
