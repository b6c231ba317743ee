import pytest
import torch

from summarizers import ModelError
from summarizers.models.encoders import embed, relevance
from summarizers.models.loading import load_encoder
from summarizers.models.roles import EMBEDDER, SCORER

QUESTION = "What causes shingles?"
CAUSE = "shingles is caused by the chickenpox virus"
PADDING = "the car park is open all week and " * 90


def test_batched_scores_match_the_plain_model(monkeypatch):
    monkeypatch.setenv("MEDBRIEF_PRECISION", "float32")
    sentences = ["Parking is free on most days of the week.", CAUSE, "Hello."]
    scorer = load_encoder(SCORER)
    with torch.no_grad():
        pairs = [
            scorer.tokenizer(QUESTION, text, return_tensors="pt").to(scorer.model.device)
            for text in sentences
        ]
        expected = [scorer.model(**pair).logits.sigmoid().item() for pair in pairs]
    assert relevance(QUESTION, sentences) == pytest.approx(expected, rel=1e-3)


def test_the_end_of_a_sentence_longer_than_the_window_is_read():
    with_answer, without = relevance(QUESTION, [PADDING + CAUSE, PADDING])
    assert with_answer > 10 * without
    question, with_answer, without = embed([QUESTION, PADDING + CAUSE, PADDING])
    assert question @ with_answer > question @ without + 0.02


def test_a_missing_model_is_named_with_the_remedy(monkeypatch, tmp_path):
    monkeypatch.setenv("MEDBRIEF_SCORER", str(tmp_path))
    with pytest.raises(ModelError, match=f"relevance model '{tmp_path}'.*set MEDBRIEF_SCORER"):
        relevance(QUESTION, [CAUSE])


def test_a_model_without_a_trained_head_is_refused(monkeypatch):
    monkeypatch.setenv("MEDBRIEF_SCORER", EMBEDDER.default)
    with pytest.raises(ModelError, match="no trained weights"):
        relevance(QUESTION, [CAUSE])
