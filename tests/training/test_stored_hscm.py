"""In stored_hscm/, the weights, the interrupted run and expected.json were made by commit f321b67.

It trained `hscm` from recipe.toml, and `hscm-plus` from the same with `extended = true`.
"""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from summarizers import summarize_passage
from summarizers.passage.case import read_case
from summarizers.passage.methods import EXTENDED, PAPER
from summarizers.passage.reading import reading
from training.__main__ import main
from training.hscm import _Objective

STORED = Path(__file__).parent / "stored_hscm"
EXPECTED = json.loads((STORED / "expected.json").read_bytes())
ROLES = {"hscm": PAPER, "hscm-plus": EXTENDED}


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MEDBRIEF_PRECISION", "float32")


def train(folder, *settings):
    return main(["train", "recipe.toml", "--data-dir", ".", "--output", folder, *settings])


def assert_reads_as_it_did(method, folder, monkeypatch, tolerance):
    monkeypatch.setenv(ROLES[method].variable, str(Path(folder).resolve()))
    case = EXPECTED["question"], EXPECTED["passage"]
    read = reading(read_case(*case), ROLES[method])
    found = {
        "scores": [sentence.score for sentence in summarize_passage(*case, method=method).sentences],
        "word_attention": read.word_attention(0),
        "sentence_attention": read.sentence_attention,
    }
    for name, values in EXPECTED[method].items():
        np.testing.assert_allclose(found[name], values, rtol=tolerance, err_msg=name)


@pytest.mark.parametrize("method", ROLES)
def test_a_format_1_folder_gives_the_same_scores(method, monkeypatch):
    assert_reads_as_it_did(method, method, monkeypatch, 1e-3)


def test_a_stored_recipe_trains_the_same_model(monkeypatch):
    assert train("run") == 0
    assert_reads_as_it_did("hscm", "run/best", monkeypatch, 2e-3)


def test_an_interrupted_run_goes_on_where_it_stopped(monkeypatch):
    steps, forward = [], _Objective.forward
    monkeypatch.setattr(_Objective, "forward", lambda *a, **k: steps.append(1) or forward(*a, **k))
    assert train("interrupted", "--set", "seed=1") == 2
    assert train("interrupted") == 0
    assert len(steps) == 15  # five of eight epochs were left
    assert_reads_as_it_did("hscm", "interrupted/best", monkeypatch, 2e-3)
