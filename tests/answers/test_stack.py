import subprocess
import sys

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from torch import nn

from summarizers import ModelError, summarize_answers
from summarizers.answers.stack import FEATURES, Stack, read_combiners, save_combiners
from summarizers.models.roles import WEIGHTS

FOLDER = WEIGHTS / "answers-stack"


@pytest.mark.parametrize("seed", range(5))
def test_numpy_and_torch_give_what_the_stored_layers_give(seed):
    draw = np.random.default_rng(seed)
    answers = [
        draw.normal(size=(size, FEATURES)).astype(np.float32) for size in draw.integers(1, 9, seed + 1)
    ]
    layers = nn.ModuleDict(
        {
            "direct": nn.Linear(FEATURES, 1),
            "runs": nn.GRU(FEATURES, 8, bidirectional=True),
            "from_runs": nn.Linear(16, 1),
        }
    )
    layers.load_state_dict(load_file(FOLDER / "model.safetensors"))
    tables = map(torch.from_numpy, answers)
    expected = torch.cat([layers.direct(own) + layers.from_runs(layers.runs(own)[0]) for own in tables])[:, 0]
    assert np.allclose(
        read_combiners(FOLDER)[0].probabilities(answers), expected.sigmoid().tolist(), atol=1e-5
    )
    weights = dict(layers.named_parameters())
    ours, theirs = (
        torch.autograd.grad(logits.square().sum(), list(weights.values()))
        for logits in (Stack(weights, torch).logits(answers), expected)
    )
    torch.testing.assert_close(ours, theirs, atol=1e-4, rtol=1e-4)


def test_a_stack_whose_weights_dont_fit_is_explained(monkeypatch, tmp_path):
    stack, ensemble = read_combiners(FOLDER)
    save_combiners(
        tmp_path, Stack({**stack.weights, "direct.weight": np.zeros((1, 3), np.float32)}), ensemble
    )
    monkeypatch.setenv("MEDBRIEF_ANSWERS_STACK", str(tmp_path))
    with pytest.raises(ModelError, match="MEDBRIEF_ANSWERS_STACK"):
        summarize_answers("What helps a sprain?", ["Ice helps a sprain."])


def test_the_default_method_imports_no_slow_library(monkeypatch):
    monkeypatch.setenv("MEDBRIEF_DEVICE", "cpu")
    monkeypatch.setenv("MEDBRIEF_PRECISION", "auto")
    code = (
        "import sys, summarizers;"
        "summarizers.summarize_answers('Is ice safe on a sprain?', ['Ice is safe.', 'Ice is not safe.'])"
    )
    exec(code)  # converts the models
    loaded = "; print({'torch', 'transformers', 'sklearn'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code + loaded], text=True).strip() == "set()"
