import os
import subprocess
import sys

import numpy as np
import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

from summarizers.models.checkpoints import read_tokenizer
from summarizers.models.graphs import in_int8
from summarizers.models.int8_engine import Int8Encoder
from summarizers.models.loading import load_encoder, load_writer
from summarizers.models.roles import CLASSIFIER, SCORER, Role
from summarizers.models.torch_engine import TorchEncoder
from summarizers.models.windows import batches
from summarizers.report.drafts import GENERAL
from summarizers.results import no_progress

FINDINGS = [
    "Findings: The heart is enlarged. There is a large zygomatic osteoma, and an old rib fracture.",
    "Findings: There is a small left pneumothorax.",
    "Findings: The lungs are clear. No pleural effusion.",
]
pytestmark = pytest.mark.usefixtures("on_cpu")


def test_rounded_weights_are_close_and_no_pair_of_products_overflows():
    weights = np.random.default_rng(0).normal(0.5, size=(200, 33)).astype(np.float32)
    weights[0] = 0
    rows, scales = in_int8(weights)
    assert (np.abs(rows * scales[:, None] - weights) <= 0.501 * scales[:, None]).all()
    assert 255 * np.abs(rows[:, :-1].astype(int).reshape(200, -1, 2).sum(axis=2)).max() < 2**15


def test_a_text_gets_the_same_beams_in_a_batch_as_alone():
    writer = load_writer(GENERAL)
    for text, together in zip(FINDINGS, writer.beams(FINDINGS, 4, ""), strict=True):
        [alone] = writer.beams([text], 4, "")
        # Padding reorders sums, which moves a rounding here and there.
        assert alone[0][0] in dict(together) and len(together) == 4
        assert dict(together)[alone[0][0]] == pytest.approx(alone[0][1], abs=0.25)


@pytest.mark.parametrize(("activation", "engine"), [("gelu", Int8Encoder), ("relu", TorchEncoder)])
def test_a_model_of_unusual_shape_gives_its_logits(monkeypatch, tmp_path, activation, engine):
    torch.manual_seed(0)
    sizes = {"hidden_size": 24, "intermediate_size": 36, "num_hidden_layers": 2, "num_attention_heads": 3}
    config = transformers.BertConfig(**sizes, hidden_act=activation, num_labels=3, initializer_range=0.2)
    model, tokenizer = (
        transformers.BertForSequenceClassification(config).eval(),
        read_tokenizer(SCORER.default),
    )
    for part in (model, tokenizer):
        part.save_pretrained(tmp_path / "model")
    monkeypatch.setenv("MEDBRIEF_CACHE", str(tmp_path / "cache"))
    encoder = load_encoder(Role("classifier", "UNSET", str(tmp_path / "model"), CLASSIFIER))
    pairs = list(zip(FINDINGS, reversed(FINDINGS), strict=True))
    expected = model(**tokenizer(FINDINGS, FINDINGS[::-1], padding=True, return_tensors="pt")).logits.detach()
    assert isinstance(encoder, engine)
    assert np.allclose(encoder.logits(encoder.encode(pairs)), expected.numpy(), atol=0.04)


def test_the_runtime_is_told_to_keep_quiet_before_it_is_imported():
    """It would send events to its maker, from native code that no audit hook sees."""
    code = (
        "import os, sys; from summarizers.models.encoders import relevance;"
        "sys.addaudithook(lambda event, given: event == 'import' and given[0] == 'onnxruntime'"
        " and (print(os.environ.get('ORT_DISABLE_TELEMETRY'), flush=True), os._exit(0)));"
        "relevance('Why?', ['Because.'])"
    )
    settings = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    assert subprocess.check_output([sys.executable, "-c", code], text=True, env=settings).strip() == "1"


@given(st.lists(st.integers(0, 300), max_size=30))
def test_batches_hold_each_text_once_and_little_padding(sizes):
    encoder, seen = load_encoder(SCORER), []
    for rows, batch in batches(encoder, ["a " * size for size in sizes], no_progress, ""):
        lengths = list(map(len, batch))
        assert lengths == [sizes[row] + 2 for row in rows]
        assert len(rows) == 1 or len(rows) * max(lengths) <= encoder.batch_tokens
        assert len(rows) * max(lengths) - sum(lengths) <= encoder.batch_padding
        seen += rows
    assert sorted(seen) == list(range(len(sizes)))


def test_a_writer_that_scores_few_tokens_can_spell_each_word_of_its_text_anew():
    writer = load_writer(GENERAL)
    [tokens] = writer.encode(["Itchy skin,uterus pain and GASTRITIS (1875 mg)"])
    allowed = {*writer.usual, *writer._own_tokens(tokens.ids)}
    for form in (" itchy", " uterus", " gastritis", "Gastritis", " GASTRITIS", " 1875"):
        assert set(writer.tokenizer.encode(form, add_special_tokens=False).ids) <= allowed
