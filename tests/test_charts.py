"""Each chart holds exactly the numbers of its result's explanation."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers import Explanation, InputError, Sentence, Series, Summary, charts, open_case
from summarizers.charts import attention
from summarizers.composing import explanation as shared

QUESTION = "What helps a sprain?"
ANSWERS = [
    "Rest helps a sprain. Ice helps too, and so does ice. We open at nine.",
    "",
    "Put ice on a sprain. Never use heat on a sprain. Rest the ankle.",
]


@pytest.fixture(scope="module")
def answers():
    return open_case("answers", question=QUESTION, answers=ANSWERS)


@pytest.fixture
def passage():
    return open_case("passage", question=QUESTION, passage=" ".join(ANSWERS))


def heights(figure, kind="bar"):
    return [
        y
        for _, y in sorted(
            (x, y) for t in figure.data if t.type == kind for x, y in zip(t.x, t.y, strict=True)
        )
    ]


def column(result, name, key):
    return [row[key] for row in charts.data(result, name)]


@pytest.mark.parametrize(("method", "start"), [("stack", "stack"), ("markov-embedding", "local")])
def test_the_bars_are_the_explanations_values_under_their_own_names(answers, method, start):
    result = answers.summarize(method=method, w=0.4, sentences=1, explain=True)
    told, scores = result.explanation, [sentence.score for sentence in result.sentences]
    for name, key, values in [
        ("local", "local", told.local),
        ("stationary", "stationary", told.stationary),
        ("scores", "score", scores),
    ]:
        figure = charts.figure(result, name)
        assert heights(figure) == column(result, name, key) == list(values)
        assert list(figure.data[-1].x) == [n for n, own in enumerate(result.sentences, 1) if own.selected]
    bars, dots, _ = charts.figure(result, "stationary").data
    assert (dots.name, dots.y) == (f"Start ({start}, normalized)", told.chain.start)
    assert ("local" in bars.hovertext[0]) == (start == "local")
    assert [trace.name for trace in charts.figure(result, "local").data] == ["Answer 1", "Answer 3", "Chosen"]


@pytest.mark.parametrize("most", [4, 400])
@pytest.mark.parametrize("method", ["stack", "mmr"])
def test_the_graph_has_each_sentences_strongest_links(answers, monkeypatch, method, most):
    monkeypatch.setattr(shared, "MATRIX_SENTENCES", most)
    result = answers.summarize(method=method, explain=True)
    told, (lines, *groups) = result.explanation, charts.figure(result, "similarity").data
    numbers, links = [index + 1 for index in told.matrix_sentences], set()
    for own, (row, cosines) in enumerate(
        zip(charts.data(result, "similarity"), told.similarity, strict=True)
    ):
        strongest = sorted(
            (-value, numbers[at]) for at, value in enumerate(cosines) if at != own and value > 0
        )
        found = [(-row[f"similarity {n}"], row[f"neighbour {n}"]) for n in (1, 2, 3) if row[f"neighbour {n}"]]
        assert row["sentence"] == numbers[own] and found == strongest[:3]
        links |= {frozenset((numbers[own], other)) for _, other in found}
    nodes = {(x, y): int(n) for own in groups for x, y, n in zip(own.x, own.y, own.ids, strict=True)}
    ends = [nodes.get(point) for point in zip(lines.x, lines.y, strict=True)]
    assert sorted(nodes.values()) == numbers
    assert links and {frozenset(ends[at : at + 2]) for at in range(0, len(ends), 3)} == links
    if told.stationary:
        sizes = {int(n): size for own in groups for n, size in zip(own.ids, own.marker.size, strict=True)}
        shares = np.array([told.stationary[number - 1] for number in numbers])
        assert [sizes[number] for number in numbers] == pytest.approx(9 + 29 * np.sqrt(shares / shares.max()))


def test_the_heatmaps_are_the_explanations_matrices(passage):
    result = passage.summarize(explain=True)
    told = result.explanation
    for index, weights in enumerate(told.word_attention):
        figure = charts.figure(result, "word_attention", sentence=index)
        assert np.array_equal(figure.data[0].z, weights)
        assert figure.layout.xaxis.ticktext == told.sentence_words[index]
        assert figure.layout.yaxis.ticktext == told.question_words
    assert np.array_equal(charts.figure(result, "sentence_attention").data[0].z, told.sentence_attention)
    assert heights(charts.figure(result, "local")) == list(told.local)


def test_a_heatmap_that_is_cut_down_keeps_each_weight_at_its_place(passage, monkeypatch):
    monkeypatch.setattr(attention, "_MOST_ACROSS", 3)
    monkeypatch.setattr(shared, "MATRIX_SENTENCES", 4)
    result = passage.summarize(explain=True)
    told, rows = result.explanation, charts.data(result, "sentence_attention")
    for row in rows:
        down, across = (told.matrix_sentences.index(row[key] - 1) for key in ("read against", "attended to"))
        assert row["weight"] == told.sentence_attention[down][across]
    assert (
        len(rows) == 9 and "(3 of 6)" in charts.figure(result, "sentence_attention").layout.xaxis.title.text
    )
    rows = charts.data(result, "word_attention", sentence=1)
    for row in rows:
        assert row["weight"] == told.word_attention[1][row["question word no."] - 1][row["word no."] - 1]
    assert len(rows) == 3 * len(told.question_words)


def test_a_stored_record_draws_the_same_figures(answers, passage):
    drawn = set()
    for result in (answers.summarize(explain=True), passage.summarize(explain=True)):
        stored = json.loads(json.dumps({"id": 7, **result.to_dict()}))
        for name in charts.available(stored):
            assert charts.figure(stored, name) == charts.figure(result, name)
            drawn.add(name)
    assert len(drawn) == 6


def test_a_record_without_an_explanation_has_its_scores_and_says_what_the_rest_need(answers):
    record = {key: value for key, value in answers.summarize().to_dict().items() if key != "models"}
    for own in (record, record | {"explanation": "A user's column."}):
        assert charts.available(own) == ["scores"]
        with pytest.raises(InputError, match="made with explain"):
            charts.figure(own, "stationary")
    with pytest.raises(InputError, match="from 0 to 5"):
        charts.figure(record, "scores", sentence=6)
    with pytest.raises(InputError, match="needs a result"):
        charts.figure({"id": 1, "error": "The question is empty."}, "scores")


_TEXTS = st.lists(st.sampled_from(["a ", "<b>", "<a href='x'>", "&lt;", "=1", "😀"]), min_size=1, max_size=5)


@settings(max_examples=25)
@given(st.lists(st.tuples(_TEXTS.map("".join), st.floats(-1e6, 1e6), st.booleans()), min_size=1, max_size=5))
def test_any_methods_scores_are_drawn_and_its_text_stays_text(rows):
    sentences = tuple(Sentence(0, 0, 1, *row, "") for row in rows)
    own = tuple(float(len(text)) for text, _, _ in rows)
    told = Explanation(scores=(Series("score", own), Series("too long", (*own, 0.0))))
    result = Summary(method="mine", statements=(), sentences=sentences, explanation=told)
    figure, table = charts.figure(result, "scores"), charts.data(result, "scores")
    assert [(row["text"], row["score"], row["chosen"]) for row in table] == rows
    assert tuple(row["score (the method's)"] for row in table) == own and "too long" not in table[0]
    assert heights(figure) == [score for _, score, _ in rows]
    assert not any(
        "<" in label.partition("</b>")[2].replace("<br>", "") for label in figure.data[0].hovertext
    )
