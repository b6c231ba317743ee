import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizers import InputError, summarize_report
from summarizers.tasks import TASKS
from summarizers.text.layout import settle
from summarizers.text.sentences import split_sentences

CODES = [
    "\x1b[0m",
    "\x1b[m",
    "\x1b[1;31m",
    "\x1b[38;5;9m",
    "\x1b[48;2;8;9;0m",
    "\x1b[4:3m",
    "\x1b[K",
    "\x1b(B",
]


@pytest.mark.parametrize(
    ("supplied", "seen"),
    [
        ("A \x1b[01;31m\x1b[Kpneumo\x1b[m\x1b[Kthorax of \x9b1m12\x9b0m mm", "A pneumothorax of 12 mm"),
        ("\x1b]0;a title\x07See \x1b]8;;file:///a\x1b\\the cyst\x1b]8;;\x1b\\.", "See the cyst."),
        ("\x1b[?25lHeart\x1b[5Cnormal\x1b[?25h", "Heart normal"),
        (
            r"\033[1mNo\e[0m \x1b[31mleft\u001b[0m ^[[1mrib␛[0m ESC[1mfracture_x001B_[0m",
            "No left rib fracture",
        ),
        ("[1;31mA mass[0m of [10mm] at [6m]", "A mass of [10mm] at [6m]"),
        ("\x1b[9mNo\x1b[0m Mass, \x1b[1;8mnot \x1b[22mat all \x1b[28menlarged", "Mass, enlarged"),
        ("A \x1b[9mlarge \x1b[1meffusion", "A large effusion"),
        ("\x1bNo effusion", "No effusion"),
        ("<p>\x1b[1mA cyst</p>\x1b[0m", "A cyst"),
    ],
)
def test_the_text_is_what_the_terminal_shows(supplied, seen):
    assert settle(supplied).text.strip() == seen


@pytest.mark.parametrize("text", ["Seen at [0m] and [6m]", "A cyst [5mm or less", "ESC [1] advises it"])
def test_what_only_looks_like_a_code_stays(text):
    assert settle(text).text == text


@given(st.data())
def test_colours_anywhere_change_no_sentence_and_offsets_point_at_its_words(data):
    plain = "Take 2.5 mg daily. Do not:\n- drive\n- drink\n\nNo effusion [1]. Rest."
    places = data.draw(st.dictionaries(st.integers(0, len(plain) - 1), st.sampled_from(CODES)))
    coloured = "".join(places.get(at, "") + letter for at, letter in enumerate(plain))
    for own, expected in zip(split_sentences([coloured]), split_sentences([plain]), strict=True):
        assert (own.text, own.lead_in) == (expected.text, expected.lead_in)
        assert settle(coloured[own.start : own.end]).text == expected.supplied


def red(text):
    return " ".join(f"\x1b[31m{word}\x1b[0m" for word in text.split())


@pytest.mark.usefixtures("same_on_every_cpu")
@pytest.mark.parametrize(
    ("task", "method", "case"),
    [
        ("answers", "local", {"question": "What helps?", "answers": ["Ice helps. We open at nine."]}),
        (
            "passage",
            "lead",
            {"question": "What helps?", "passage": "Ice helps.", "draft": "Ice never helps."},
        ),
        ("question", "own-words", {"message": "I fainted today. Can I double my lisinopril?"}),
        ("report", "rules", {"report": "Small left effusion. No mass.", "draft": "Right effusion."}),
    ],
)
def test_every_task_says_the_same_of_coloured_text(task, method, case):
    coloured = {name: red(own) if isinstance(own, str) else list(map(red, own)) for name, own in case.items()}
    ours, plain = (
        (result.summary, result.notices, [(alert.kind, alert.message) for alert in result.audit or ()])
        for result in TASKS[task].summarize_all([coloured, case], method)
    )
    assert ours == plain


def test_codes_alone_are_no_words():
    with pytest.raises(InputError, match="no words"):
        summarize_report("\x1b[31m\x1b[0m")
