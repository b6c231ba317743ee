import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizers.composing.outline import read_outline
from summarizers.text.sentences import split_sentences


def outline(text):
    """Each sentence's first word, marked as a heading (#) or with its lead-in's first word."""
    sentences = split_sentences([text])
    words = [sentence.text.lstrip("-*0123456789. ").split()[0].rstrip(".:") for sentence in sentences]
    return " ".join(
        "#" * place.is_heading + word + ("" if place.lead_in is None else f"<{words[place.lead_in]}")
        for word, place in zip(words, read_outline(sentences), strict=True)
    )


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (
            "Do\n\nrest the leg\nraise it up\nDon't\n\nrun on it\nheat it",
            "Do rest<Do raise<Do Don't run<Don't heat<Don't",
        ),
        ("Stop if you:\nhave a rash\nare short of breath\nRing us.", "Stop have<Stop are<Stop Ring"),
        ("1. What it is for\nPain is eased.\n\n2. Dose\nTake one.", "#What Pain #Dose Take"),
        ("Steps:\n1. Wash\n2. Dry\nRest now.", "Steps Wash<Steps Dry<Steps Rest"),
        (
            "Effects\nHeadache\nNausea\nStorage\nKeep it cool.",
            "#Effects Headache<Effects Nausea<Effects #Storage Keep",
        ),
        ("Look for:\nHeadache\nNausea\nRing if they last.", "Look Headache<Look Nausea<Look Ring"),
        (
            "## Risks\n* Bleeding\n* Infection\n\n## Cost\nNone is due.",
            "#Risks Bleeding<Risks Infection<Risks #Cost None",
        ),
        ("Can I drive?\nNo. Wait a week.", "#Can No Wait"),
        ("Options include: rest and ice. Surgery is rare.", "Options Surgery"),
    ],
)
def test_headings_and_lists_are_told_apart(text, read):
    assert outline(text) == read


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Myth: Ice cures. It is cold. Fact: It numbs.", ["myth", "myth", "correction"]),
        ("Myth\nIce cures.\nRest is what heals.", ["myth", "myth", ""]),
        ("Myth: Ice cures. Actually, it only numbs.", ["myth", "correction"]),
        ("AIM: To test ice. RESULTS: None healed. Some froze.", ["background", "results", "results"]),
    ],
)
def test_a_label_holds_until_the_next(text, parts):
    assert [place.part for place in read_outline(split_sentences([text]))] == parts


LINES = [
    "Do",
    "Don't",
    "Dose:",
    "1. Rest",
    "2. Ice it.",
    "- heat",
    "  - oil",
    "run on it",
    "Why?",
    "Myth: No.",
    "Adults: two. Max 8",
    "STOP",
    "It helps.",
    "",
]


@given(st.lists(st.lists(st.sampled_from(LINES), max_size=12).map("\n".join), max_size=3))
def test_a_sentence_leans_only_on_an_earlier_one_of_its_own_document(documents):
    sentences = split_sentences(documents)
    for index, place in enumerate(read_outline(sentences)):
        for other in {place.heading, place.lead_in, place.label} - {None}:
            assert other < index and sentences[other].document == sentences[index].document
