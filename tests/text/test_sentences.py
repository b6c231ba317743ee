import textwrap
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizers.text.sentences import split_sentences
from summarizers.text.words import one_line


def split(text):
    return [one_line(sentence.text) for sentence in split_sentences([text])]


# A bar marks each place where the text must be cut.
@pytest.mark.parametrize(
    "marked",
    [
        "There is a 2.5 cm nodule, previously 1.8 cm. |No effusion.",
        "THE HEART IS ENLARGED. |THERE IS A SMALL EFFUSION. |NO PNEUMOTHORAX.",
        "1) Rest the ankle. |2) Apply ice. |3) Rest the ankle.",
        "FINDINGS:\n|1. Small left effusion.\x1f|2. No pneumothorax.",
        "FINDINGS\n|-no pneumothorax\n|-3 rib fractures on the left\n|-small left effusion",
        "No mass was seen on [DATE]. |Imaging\ntoday shows no evidence of\npneumothorax. |The heart is big.",
        "Pneumothorax: none\n|Effusion:none\n|Consolidation: left base",
        "Dr. Lee gave 5 mg p.o. b.i.d. for pain, e.g. Tylenol. |It helped.",
        "E. coli and H. pylori are bacteria. |Take vitamin D. |Calcium helps too.",
        "It settles in a week.|See a doctor if it does not.",
        'She said "Stop it. Now." |He stopped.',
        "Statins lower LDL.[101 102 103 104 105 106 107 108 109 110 111 112] |muscle aches are usual.",
        "Symptoms\n\n|Fever is common.\r\n|A rash is rare.",
        "See www.example.org/a.Html for more. |Is it safe? |Yes!",
        "No pleural effusion. |cardiomegaly.",
        "Signs include: |• fever |• rash",
    ],
)
def test_cuts_where_a_reader_would(marked):
    assert split(marked.replace("|", "")) == [one_line(part) for part in marked.split("|")]


def test_list_items_know_their_lead_in():
    sentences = split_sentences(["Do not:\n- drive\n- drink alcohol\n\nRest is best."])
    assert [sentence.lead_in for sentence in sentences] == [None, 0, 0, None]


PIECES = ["word", "No", "A", "2.5", "1.", "mg", "e.g.", "é", "😀", "\r\n", *'. \n\t-•:()[]"?\x1f\u2028']


@given(st.lists(st.one_of(st.sampled_from(PIECES), st.text(max_size=4)), max_size=60).map("".join))
def test_offsets_are_exact_and_no_word_is_lost(text):
    sentences = split_sentences([text])
    assert all(s.text and s.supplied == text[s.start : s.end] for s in sentences)
    assert all(a.end <= b.start for a, b in pairwise(sentences))
    assert [c for s in sentences for c in s.supplied if c.isalnum()] == [c for c in text if c.isalnum()]


PROSE = [
    "There is no evidence of a fracture in the left wrist.",
    "The dose is 2.5 mg twice a day for two weeks.",
    "Patients who take warfarin should not take aspirin.",
    "It heals without treatment.",
]


@given(st.lists(st.sampled_from(PROSE), min_size=1, max_size=8), st.integers(40, 100))
def test_hard_wrapping_changes_no_sentence(sentences, width):
    assert split(textwrap.fill(" ".join(sentences), width)) == sentences


@pytest.mark.parametrize("unit", ["(", '"a ', ". ", "a.", "[1 ", "- ", "1. ", "\n", "a\n", "a:", " "])
def test_repetitive_input_finishes(unit):
    text = "Start " + unit * 40_000 + " end."
    assert split_sentences([text])[-1].end == len(text)
