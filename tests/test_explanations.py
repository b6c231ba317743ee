"""An explanation holds the numbers that a method really used, and changes nothing."""

import json
from dataclasses import replace

import numpy as np
import pytest

import summarizers
from summarizers import InputError, open_case, summarize_answers, summarize_passage, summarize_report
from summarizers.composing import explanation as shared
from summarizers.models import encoders, server, word_vectors
from summarizers.passage.case import read_case
from summarizers.passage.methods import EXTENDED
from summarizers.passage.reading import reading
from summarizers.passage.result import QUESTION_WORDS
from summarizers.tasks import TASKS

QUESTION = "What helps a sprain?"
ANSWERS = ["Rest helps a sprain. Ice helps too. We open at nine.", "Put ice on a sprain. Never use heat."]
CASES = {
    "answers": {"question": QUESTION, "answers": ANSWERS},
    "passage": {"question": QUESTION, "passage": " ".join(ANSWERS)},
    "question": {"message": "i have had gout for years and nothing works. how do i get rid of it"},
    "report": {"report": "INDICATION: Cough.\nFINDINGS: Large left pneumothorax. The heart is normal."},
}


def series(named):
    return {own.name: np.array(own.values) for own in named}


@pytest.mark.parametrize(
    ("task", "method"), [(name, method) for name, task in TASKS.items() for method in task.methods.local]
)
def test_it_is_plain_frozen_data_that_changes_no_summary(task, method):
    case = open_case(task, **CASES[task])
    explained, plain = case.summarize(method=method, explain=True), case.summarize(method=method)
    assert plain.explanation is None and "explanation" not in plain.to_dict()
    # A report's writers run for its explanation. No other explanation runs a model.
    added = ("router", "proposals", "models") if task == "report" else ()
    assert replace(explained, explanation=None, **{name: getattr(plain, name) for name in added}) == plain
    assert json.loads(json.dumps(explained.to_dict(), allow_nan=False)) == explained.to_dict()
    told = explained.explanation
    assert isinstance(hash(told), int)
    columns = [told.texts, told.roles, *(own.values for own in told.scores + told.role_chances)]
    assert {len(column) for column in columns} - {0} == {len(plain.sentences)}


@pytest.mark.parametrize("method", ["stack", "markov", "markov-embedding"])
@pytest.mark.parametrize("w", [0.1, 0.99])
def test_the_stationary_distribution_solves_the_chain_and_gives_the_scores(method, w):
    result = summarize_answers(QUESTION, ANSWERS, method=method, w=w, explain=True)
    told, scores = result.explanation, np.array([sentence.score for sentence in result.sentences])
    stationary, start = np.array(told.stationary), np.array(told.chain.start)
    links = np.maximum(told.similarity, 0) * (1 - np.eye(len(scores)))
    links[links.sum(axis=1) == 0] = start
    step = links / links.sum(axis=1, keepdims=True)
    assert stationary == pytest.approx(w * start + (1 - w) * stationary @ step)
    assert stationary == pytest.approx(scores / scores.sum())
    source = (series(told.scores) | {"local": np.array(told.local)})[told.chain.starts_from]
    assert start == pytest.approx(source / source.sum())
    assert told.chain.starts_from == ("stack" if method == "stack" else "local")
    alone = summarize_answers(QUESTION, ANSWERS, method="local").sentences
    assert told.local == tuple(sentence.score for sentence in alone)


def test_a_method_without_a_chain_or_attention_claims_none():
    answers = summarize_answers(QUESTION, ANSWERS, method="lead", explain=True).to_dict()["explanation"]
    passage = summarize_passage(**CASES["passage"], method="lead", explain=True).to_dict()["explanation"]
    assert answers["stationary"] is answers["similarity"] is answers["local"] is None
    assert passage["word_attention"] is passage["sentence_attention"] is None


def test_the_attention_is_the_models_own_and_the_roles_fit():
    told = summarize_passage(**CASES["passage"], explain=True).explanation
    read = reading(read_case(**CASES["passage"]), EXTENDED)
    assert np.array_equal(told.sentence_attention, read.sentence_attention)
    for index, words in enumerate(told.sentence_words):
        assert np.array_equal(told.word_attention[index], read.word_attention(index))
        assert np.shape(told.word_attention[index]) == (len(told.question_words), len(words))
    assert np.sum(told.word_attention[0], axis=1) == pytest.approx(1)
    assert np.argmax(told.word_attention[0], axis=1).tolist()[1:] == [1, 2, 3]
    assert (told.roles[2], told.roles[4]) == ("chatter", "warning")


def test_matrices_stop_growing_at_their_limits(monkeypatch):
    monkeypatch.setattr(shared, "MATRIX_SENTENCES", 3)
    told = summarize_answers(QUESTION, ANSWERS, method="markov", explain=True).explanation
    assert np.shape(told.similarity) == (3, 3) and len(told.stationary) == 5
    assert set(told.matrix_sentences) == set(np.argsort(told.local)[-3:])
    question = "I fell on the stairs at home today. " * 8 + QUESTION
    told = summarize_passage(question, " ".join(ANSWERS), explain=True).explanation
    assert np.shape(told.sentence_attention) == (3, 3)
    assert {len(matrix) for matrix in told.word_attention} == {QUESTION_WORDS} == {len(told.question_words)}


def test_explain_fills_a_reports_router_and_proposals():
    plain, explained = (summarize_report(**CASES["report"], explain=flag) for flag in (False, True))
    assert (plain.router, plain.proposals) == (None, ())
    told = explained.explanation
    assert 0 < explained.router < 0.5 and explained.proposals == told.routing.drafts[:1]
    assert [draft.model for draft in told.routing.drafts] == [
        "general model",
        "specialist for abnormal reports",
    ]
    assert told.candidates and not any(own.used for own in told.candidates)
    assert told.roles[-2:] == ("critical", "normal")
    assert series(told.role_chances)["critical"].argmax() == len(told.roles) - 2
    assert {"report-router", "report-general"} < {model.name for model in explained.models}


def test_a_messages_candidates_and_probabilities_agree_with_its_card():
    result = summarizers.summarize_question(**CASES["question"], explain=True)
    told = result.explanation
    assert [own.text for own in told.candidates] == [own.text for own in result.candidates] != []
    assert told.roles[series(told.role_chances)["asks"].argmax()] == "asks" != told.roles[0]
    assert max(told.types, key=lambda own: own.probability).name == result.types[0]
    assert max(told.about, key=lambda own: own.probability).name == result.about


def test_the_servers_statements_come_with_the_checks_verdicts(monkeypatch):
    monkeypatch.setattr(server, "write", lambda *asked: "Rest helps a sprain. Use heat.")
    told = summarize_answers(QUESTION, ANSWERS, method="server", explain=True).explanation
    assert [(own.text, own.verdict, bool(own.problems), own.used) for own in told.candidates] == [
        ("Rest helps a sprain.", "passed", False, True),
        ("Use heat.", "failed", True, False),
    ]


@pytest.mark.parametrize("task", ["answers", "passage"])
def test_an_open_case_runs_again_without_a_model(task, monkeypatch):
    case, function = open_case(task, **CASES[task]), getattr(summarizers, f"summarize_{task}")
    case.summarize(explain=True)
    expected = function(**CASES[task], words=5, explain=True)
    for module in (encoders, word_vectors):
        monkeypatch.setattr(module, "load_encoder", None)
    assert case.summarize(words=5, explain=True) == expected


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: open_case("letter", text="Hello."), "Unknown task"),
        (lambda: open_case("report", text="Clear lungs."), "takes report, background"),
        (lambda: open_case("report", **CASES["report"]).summarize(words=5), "no length"),
        (lambda: summarize_report(**CASES["report"], explain="no"), "true or false"),
    ],
)
def test_a_wrong_call_gets_its_advice(call, advice):
    with pytest.raises(InputError, match=advice):
        call()
