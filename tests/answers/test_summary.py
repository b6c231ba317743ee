import pytest

from summarizers import InputError, summarize_answers
from summarizers.answers.methods import METHODS
from summarizers.models import encoders

QUESTION = "What causes shingles?"
CAUSE = "Shingles is caused by the chickenpox virus."
ANSWERS = [f"{CAUSE} Our car park closes at six. 😀", "", "Thanks for\r\nwriting. Bring good shoes."]


@pytest.mark.parametrize("method", METHODS.local)
def test_every_method_finds_the_answer_and_cites_it(method):
    result = summarize_answers(QUESTION, ANSWERS, method=method, sentences=1)
    assert result.summary == CAUSE
    assert all(s.text == ANSWERS[s.document][s.start : s.end] for s in result.sentences)
    assert result.to_dict()["statements"][0]["sources"] == [{"document": 0, "start": 0, "end": len(CAUSE)}]


@pytest.mark.parametrize("method", [name for name in METHODS.local if name != "lead"])
def test_the_question_decides_which_answer_scores_higher(method):
    answers = [CAUSE, "Gout is treated with colchicine."]
    for best, question in enumerate([QUESTION, "How is gout treated?"]):
        sentences = summarize_answers(question, answers, method=method).sentences
        assert sentences[best].score > sentences[1 - best].score


def test_a_length_beyond_the_text_gives_each_sentence_once():
    assert summarize_answers(QUESTION, [CAUSE, CAUSE], sentences=60).summary == CAUSE


def test_a_statement_is_never_cut_to_fit():
    result = summarize_answers(QUESTION, [CAUSE], words=2)
    assert result.summary == CAUSE
    assert "over the length" in result.notices[0]


@pytest.mark.parametrize(
    ("question", "answers", "message"),
    [
        (" ", [CAUSE], "question is empty"),
        (QUESTION, ["", " "], "no answer"),
        (QUESTION, CAUSE, "list of texts"),
        (QUESTION, [CAUSE, "123 ..."], "Answer 2 has no words"),
        (QUESTION, ["It is. . . So it is. . ."], "nothing to summarize"),
        (QUESTION, ["La culebrilla es una infección que causa dolor en la piel."], "English"),
        (QUESTION, ["Die Gürtelrose ist eine Infektion und wird mit Tabletten behandelt."], "English"),
        ("带状疱疹是什么", [CAUSE], "English"),
        (QUESTION, ["broken \ud83d text"], "broken Unicode"),
        pytest.param(QUESTION, ["word " * 30_000] * 2, "limit is 250,000", id="characters"),
        pytest.param(QUESTION, ["Rest well. " * 2_501], "limit is 2,500", id="sentences"),
    ],
)
def test_bad_input_is_refused_before_any_model_runs(question, answers, message, monkeypatch):
    monkeypatch.setattr(encoders, "load_encoder", None)
    with pytest.raises(InputError, match=message):
        summarize_answers(question, answers)


@pytest.mark.parametrize("text", ["Pt c/o SOB x3d, CXR neg, EKG wnl", "Take 5 µg β-blocker for Ménière's."])
def test_terse_clinical_english_is_accepted(text):
    assert summarize_answers(QUESTION, [text], method="lead").summary == text


@pytest.mark.parametrize("options", [{"method": "x"}, {"w": 0}, {"words": 0}, {"words": 9, "sentences": 2}])
def test_bad_settings_are_refused(options):
    with pytest.raises(InputError):
        summarize_answers(QUESTION, ANSWERS, **options)
