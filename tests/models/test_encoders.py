import pytest
import torch

from summarizers import ModelError
from summarizers.models.checkpoints import read_tokenizer
from summarizers.models.encoders import embed, pair_probabilities, relevance
from summarizers.models.loading import load_encoder
from summarizers.models.roles import CLASSIFIER, EMBEDDER, SCORER, Role

QUESTION = "What causes shingles?"
CAUSE = "shingles is caused by the chickenpox virus"
PADDING = "the car park is open all week and " * 90


def test_batched_scores_match_the_plain_model(monkeypatch):
    monkeypatch.setenv("MEDBRIEF_PRECISION", "float32")
    sentences = ["Parking is free on most days of the week.", CAUSE, "Hello."]
    scorer, tokenizer = load_encoder(SCORER), read_tokenizer(SCORER.default)
    with torch.no_grad():
        pairs = [tokenizer(QUESTION, text, return_tensors="pt").to(scorer.model.device) for text in sentences]
        expected = [scorer.model(**pair).logits.sigmoid().item() for pair in pairs]
    assert relevance(QUESTION, sentences) == pytest.approx(expected, rel=1e-3)


def test_the_end_of_a_sentence_longer_than_the_window_is_read():
    with_answer, without = relevance(QUESTION, [PADDING + CAUSE, PADDING])
    assert with_answer > 10 * without
    question, with_answer, without = embed([QUESTION, PADDING + CAUSE, PADDING])
    assert question @ with_answer > question @ without + 0.02


def test_pairs_keep_their_order_and_a_long_one_keeps_its_short_side():
    role = Role("entailment model", "MEDBRIEF_TEST", "cross-encoder/nli-MiniLM2-L6-H768", CLASSIFIER)
    firsts = ["Honey is safe.", "Honey is safe. " + PADDING, "Honey is safe for babies."]
    found = pair_probabilities(role, firsts, ["Honey is not safe.", "Honey is not safe.", "Honey is safe."])
    assert found.sum(axis=1) == pytest.approx(1) and found.argmax(axis=1).tolist() == [0, 0, 1]
    assert pair_probabilities(role, [], []).shape == (0, 3)


def test_a_missing_model_is_named_with_the_remedy(monkeypatch, tmp_path):
    monkeypatch.setenv("MEDBRIEF_SCORER", str(tmp_path))
    with pytest.raises(ModelError, match=f"relevance model '{tmp_path}'.*set MEDBRIEF_SCORER"):
        relevance(QUESTION, [CAUSE])


def test_a_model_without_a_trained_head_is_refused(monkeypatch):
    monkeypatch.setenv("MEDBRIEF_SCORER", EMBEDDER.default)
    with pytest.raises(ModelError, match="no trained weights"):
        relevance(QUESTION, [CAUSE])
