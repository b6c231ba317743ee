import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizers.errors import InputError
from summarizers.text.checks import check_text


@pytest.mark.parametrize(
    "text",
    [
        "Rest helps 2ba7de81a03c4da888ae4368f0860083.",
        "ET tube, NG tube unchanged.",
        "ET TUBE, NG TUBE UNCHANGED.",
        "LA dilated. AV calcified.",
        "SA node, AV node normal",
        "Na 128, trop -ve, pro BNP 900.",
        "I've run out, need med refill",
        "im out til friday",
        "Smith et al. reported benefit.",
        "See https://example.de/la/en/el",
    ],
)
def test_terse_english_is_accepted(text):
    assert check_text(text, "The text") == text


@given(st.lists(st.sampled_from(["de", "da", "la", "el", "und"]), min_size=2), st.sampled_from("07/._@-"))
def test_the_letters_of_a_code_are_no_foreign_words(parts, joint):
    text = f"Accession {joint.join(parts)}: lungs clear."
    assert check_text(text, "The text") == text


@pytest.mark.parametrize(
    "text",
    [
        "Pas de pneumothorax.",
        "Conclusion : PAS DE PNEUMOTHORAX.",
        "¿Qué es la culebrilla?",
        "Kein Pneumothorax, keine Ergüsse.",
        "Geen pneumothorax (het hart lijkt normaal).",
        "Não há sinais de pneumotórax.",
        "Hjärtat är normalt och lungorna klara.",
    ],
)
def test_a_short_foreign_text_is_refused(text):
    with pytest.raises(InputError, match="doesn't look like English"):
        check_text(text, "The text")
