import json
import random
from dataclasses import replace
from types import SimpleNamespace

import pytest
import torch

from summarizers import InputError, summarize_passage
from summarizers.passage.hscm import Encoded
from training.__main__ import main
from training.data.passages import read_passages
from training.evaluation.attention import heatmap_table
from training.hscm import HscmRecipe, Labelled, fit, untrained
from training.kit.recipe import from_settings, read_settings

TOPICS = ["heart", "liver", "skin", "bone"]


def test_a_users_own_data_and_glove_file_train_a_model_that_follows_the_question(tmp_path, monkeypatch):
    rows = [f"{word} " + " ".join(str(3 * (i == j)) for j in range(4)) for i, word in enumerate(TOPICS)]
    (tmp_path / "glove.txt").write_text("\n".join([*rows, ". . . 0 0 0 0"]))
    draw, cases = random.Random(0), []
    for topic in TOPICS * 16:
        passage = " ".join(f"Mind {word}." for word in draw.sample(TOPICS, 4))
        cases.append({"question": f"And {topic}?", "passage": passage, "reference": f"Mind {topic}."})
    (tmp_path / "own.jsonl").write_text("\n".join(map(json.dumps, cases)))
    (tmp_path / "own.toml").write_text(
        f"kind = 'hscm'\ndata = ['own.jsonl']\nembeddings = '{tmp_path / 'glove.txt'}'\n"
        "epochs = 60\nbatch_size = 16\n"
        "learning_rate = 0.005\nmodel = { filters = [8], filter_input = 4, hidden = 16, dropout = 0.0 }"
    )
    command = [
        "train",
        str(tmp_path / "own.toml"),
        "--data-dir",
        str(tmp_path),
        "--output",
        str(tmp_path / "run"),
    ]
    assert main(command) == 0
    monkeypatch.setenv("MEDBRIEF_HSCM", str(tmp_path / "run/best"))
    for topic in TOPICS:
        result = summarize_passage(f"And {topic}?", cases[0]["passage"], method="hscm", sentences=1)
        assert result.summary == f"Mind {topic}."

    weights = (tmp_path / "run/best/model.safetensors").read_bytes()
    assert main(command) == 0  # resumes after the last epoch
    assert (tmp_path / "run/best/model.safetensors").read_bytes() == weights
    assert main([*command, "--set", "seed=1"]) == 2


@pytest.mark.parametrize(("source", "file"), [("pubmedqa", "ori_pqal.json"), ("pubmedqa-a", "ori_pqaa.json")])
def test_pubmedqa_leaves_out_its_test_ids(tmp_path, source, file):
    (tmp_path / "pubmedqa").mkdir()
    records = {key: {"QUESTION": key, "CONTEXTS": ["A.", "B."], "LONG_ANSWER": "C."} for key in "12"}
    (tmp_path / "pubmedqa" / file).write_text(json.dumps(records))
    (tmp_path / "pubmedqa/test_ground_truth.json").write_text('{"2": "yes"}')
    assert [(case.question, case.passage) for case in read_passages(tmp_path, source)] == [("1", "A. B.")]


@pytest.mark.parametrize("name", ["hscm", "hscm-plus", "hscm-paper"])
def test_shipped_recipes_read(name):
    assert from_settings(HscmRecipe, read_settings(name)).extended == (name == "hscm-plus")


def test_the_projection_starts_from_the_frozen_attention_and_training_moves_it(tmp_path):
    torch.manual_seed(0)
    basis = torch.linalg.qr(torch.randn(8, 3)).Q.T  # the words use three of their eight directions

    def example():
        question, *sentences = (torch.randn(4, 3) @ basis for _ in range(4))
        return Labelled(None, None, Encoded(question, sentences, torch.zeros(3, 0)), torch.eye(3)[0])

    examples = [example() for _ in range(40)]
    sizes = {"projection": 3, "filters": [4], "filter_input": 3, "hidden": 4}
    recipe = HscmRecipe(kind="hscm", data=[], embeddings="", model=sizes, batch_size=8, learning_rate=0.25)
    start, trained = untrained(recipe, examples), fit(recipe, examples, tmp_path)
    words = torch.cat([text for e in examples for text in (e.encoded.question, *e.encoded.sentences)])
    question, sentence = examples[0].encoded.question, examples[0].encoded.sentences[0]
    frozen = (10 / words.square().sum(dim=1).mean() * question @ sentence.T).softmax(dim=1)
    assert torch.allclose(start.word_attention(question, sentence), frozen, atol=1e-4)
    assert not torch.allclose(trained.word_attention(question, sentence), frozen, atol=0.01)

    models = {"frozen": [start] * 40, "before training": [start] * 40, "trained": [trained] * 40}
    text = SimpleNamespace(question="a b c d", texts=["a x y z"] * 3)
    rows = heatmap_table([replace(own, analysis=text) for own in examples], models).splitlines()
    assert rows[3].startswith("| before training | 0% | 0% | 0% |") and "| 0% |" not in rows[4]

    with pytest.raises(InputError, match="from 0 to 8"):
        untrained(replace(recipe, model={"projection": 9}), examples)
