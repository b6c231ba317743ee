import json
from pathlib import Path

import pytest
import torch

from summarizers import InputError, summarize_passage
from summarizers.models.roles import EMBEDDER
from summarizers.models.word_vectors import whole_words, word_vectors
from summarizers.passage.methods import METHODS

LEAFLET = json.loads((Path(__file__).parents[2] / "assets/passages.jsonl").read_bytes().splitlines()[0])[
    "passage"
]


@pytest.mark.parametrize(
    ("question", "wanted", "unwanted"),
    [
        ("What should I do if I miss a dose?", "skip it", "nausea"),
        ("What are the side effects?", "nausea", "skip it"),
    ],
)
def test_the_question_decides(question, wanted, unwanted):
    summary = summarize_passage(question, LEAFLET).summary
    assert wanted in summary and unwanted not in summary


@pytest.mark.parametrize("method", METHODS.local)
def test_every_method_cites_its_source_within_the_length(method):
    result = summarize_passage("Can I drink alcohol?", LEAFLET, method=method, words=40)
    assert 0 < len(result.summary.split()) <= 40
    assert all(s.text == LEAFLET[s.sources[0].start : s.sources[0].end] for s in result.statements)


def test_an_answer_far_past_the_training_limits_is_found():
    filler = " ".join(f"Ward {number} of the building opens to visitors at noon." for number in range(120))
    last = (
        "The leaflet, which "
        + "is printed on thin paper and " * 6
        + "folded, says that shingles is caused by a virus."
    )
    result = summarize_passage("What causes shingles?", f"{filler} {last}")
    assert last in result.summary and len(result.summary.split()) <= 100


def test_one_short_sentence_comes_back():
    assert summarize_passage("Why?", "Rest.").summary == "Rest."


@pytest.mark.parametrize(("question", "passage"), [("", "Rest."), ("Why?", "..."), ("Why?", ["Rest."])])
def test_bad_input_is_refused(question, passage):
    with pytest.raises(InputError):
        summarize_passage(question, passage)


def test_each_whole_word_gets_one_vector_however_long_the_text():
    text = "Hydroxychloroquine 2.5 mg doesn't help, " * 150
    [vectors] = word_vectors(EMBEDDER.default, [text])
    assert whole_words(text)[:5] == ["Hydroxychloroquine", "2.5", "mg", "doesn't", "help"]
    assert vectors.shape == (750, 384)
    assert torch.allclose(vectors.var(dim=1, correction=0), torch.ones(750), atol=0.01)
