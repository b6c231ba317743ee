import json
import os
import pickle
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import torch
import transformers
from scipy.special import logit

from summarizers import ModelError, summarize_report
from summarizers.answers.estimators import ESTIMATORS
from summarizers.metrics import rouge
from summarizers.models import conversion, generation
from summarizers.models.checkpoints import read_tokenizer
from summarizers.models.encoders import best_span, embed, label_probabilities, relevance, token_logits
from summarizers.models.generation import generate
from summarizers.models.int8_engine import Int8Writer
from summarizers.models.loading import load_encoder, load_writer
from summarizers.models.roles import CLASSIFIER, SCORER, TAGGER, Role
from summarizers.question.drafts import FOCUS, TYPE
from summarizers.report.drafts import GENERAL, ROUTER
from summarizers.tasks import TASKS
from summarizers.text.sentences import split_sentences
from summarizers.ui.markup import static

ASSETS = Path(__file__).parents[2] / "assets"
QUESTION = "What causes shingles?"
SENTENCES = [
    "Parking is free on most days of the week.",
    "Shingles is caused by the chickenpox virus.",
    "Hello.",
]
FINDINGS = "Findings: There is a small left pneumothorax."
pytestmark = pytest.mark.usefixtures("on_cpu")


def both(monkeypatch, function, precision="auto"):
    monkeypatch.setenv("MEDBRIEF_PRECISION", precision)
    tuned = function()
    monkeypatch.setenv("MEDBRIEF_PRECISION", "float32")
    return tuned, function()


@pytest.mark.parametrize(
    "role", [SCORER, ESTIMATORS["context"].role, ESTIMATORS["roberta"].role], ids=lambda r: r.title
)
def test_int8_scores_match_float32_and_those_of_a_faulty_conversion_do_not(monkeypatch, role):
    """CPUs round single scores differently, but by as much on the whole. So the bound is on many at once.

    An error of 0.1 in a logit moves a probability by at most 0.025, however many layers the model has.
    """
    cases = [json.loads(line) for line in (ASSETS / "answers.jsonl").read_bytes().splitlines()]
    sentences = [own.text for case in cases for own in split_sentences(case["answers"])]

    def logits():
        return logit(relevance(cases[-1]["question"], sentences, role=role))

    def is_close(found):
        return np.sqrt(np.mean((found - exact) ** 2)) < 0.1

    rounded, exact = both(monkeypatch, logits)
    assert is_close(rounded)
    monkeypatch.setenv("MEDBRIEF_PRECISION", "auto")
    table = load_encoder(role).table
    inputs = table.inputs
    faults = {"positions": lambda own: own + 1, "embedded": lambda own: own / 2}
    for name, fault in faults.items():
        monkeypatch.setattr(table, "inputs", partial(spoiled, inputs, name, fault))
        assert not is_close(logits()), name


def spoiled(inputs, name, fault, batch):
    sound = inputs(batch)
    return sound | {name: fault(sound[name])}


def test_int8_heads_and_states_match_float32(monkeypatch):
    assert np.multiply(*both(monkeypatch, lambda: embed(SENTENCES))).sum(axis=1).min() > 0.97
    assert np.allclose(*both(monkeypatch, lambda: label_probabilities(TYPE, [QUESTION])), atol=0.05)
    assert both(monkeypatch, lambda: best_span(FOCUS, QUESTION)) == ((12, 20), (12, 20))


def test_a_tagger_gives_every_token_of_a_long_text_its_place_on_both_engines(monkeypatch, tmp_path):
    tokenizer, folder = read_tokenizer(SCORER.default), tmp_path / "tagger"
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    torch.manual_seed(0)
    config = transformers.BertConfig(**sizes, max_position_embeddings=32, num_labels=3)
    transformers.BertForTokenClassification(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    monkeypatch.setenv("MEDBRIEF_CACHE", str(tmp_path / "cache"))
    role, texts = Role("tagger", "UNSET", str(folder), TAGGER), [" ".join(SENTENCES * 5), "", QUESTION]
    results = both(monkeypatch, lambda: token_logits(role, texts))
    for text, (offsets, tuned), (_, plain) in zip(texts, *results, strict=True):
        assert "".join(text[start:end] for start, end in offsets) == text.replace(" ", "")
        assert tuned.shape == (len(offsets), 3) and np.allclose(tuned, plain, atol=0.02)


def test_int8_generation_matches_float32(monkeypatch):
    assert isinstance(load_writer(GENERAL), Int8Writer)
    tuned, plain = both(monkeypatch, lambda: generate(GENERAL, FINDINGS)[0][0])
    assert tuned.text == plain.text and tuned.probability == pytest.approx(plain.probability, abs=0.15)


def test_a_writer_that_scores_few_tokens_still_copies_a_rare_word(monkeypatch):
    assert len(load_writer(GENERAL).usual) < 5000
    tuned, plain = both(
        monkeypatch, lambda: generate(GENERAL, "Findings: There is a large zygomatic osteoma.")
    )
    assert "zygomatic osteoma" in tuned[0][0].text and "zygomatic osteoma" in plain[0][0].text


@pytest.mark.skipif(sys.platform == "darwin", reason="bitsandbytes isn't installed on macOS")
@pytest.mark.parametrize("precision", ["8bit", "4bit"])
def test_bitsandbytes_keeps_the_adapter(monkeypatch, precision):
    role = ESTIMATORS["local"].role
    monkeypatch.setenv("MEDBRIEF_PRECISION", precision)
    assert any(precision in type(layer).__name__ for layer in load_encoder(role).model.modules())
    assert np.allclose(
        *both(monkeypatch, lambda: relevance(QUESTION, SENTENCES, role=role), precision), atol=0.15
    )


def test_running_out_of_memory_is_explained_and_survived(monkeypatch):
    def exhausted(*args, **kwargs):
        raise torch.OutOfMemoryError("CUDA out of memory")

    monkeypatch.setenv("MEDBRIEF_PRECISION", "float32")
    with monkeypatch.context() as patch:
        patch.setattr(load_encoder(SCORER).model, "forward", exhausted)
        with pytest.raises(ModelError, match="ran out of memory"):
            relevance(QUESTION, SENTENCES)
    assert relevance(QUESTION, SENTENCES).argmax() == 1


def test_a_conversion_survives_interruption_and_company_and_follows_the_adapter(monkeypatch, tmp_path):
    monkeypatch.setenv("MEDBRIEF_CACHE", str(tmp_path / "cache"))
    adapter, convert, calls = shutil.copytree(ROUTER.default, tmp_path / "adapter"), conversion._convert, []

    def interrupted_once(*arguments):
        calls.append(convert(*arguments))
        if len(calls) == 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(conversion, "_convert", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        conversion.converted(str(adapter), CLASSIFIER)
    with ThreadPoolExecutor(3) as pool:
        [folder] = set(pool.map(conversion.converted, [str(adapter)] * 3, [CLASSIFIER] * 3))
    assert len(calls) == 2 and (folder / "encoder.onnx").is_file()
    config = adapter / "adapter_config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"lora_alpha": 1}))
    assert conversion.converted(str(adapter), CLASSIFIER) != folder


@pytest.mark.parametrize("precision", ["auto", "float32"])
def test_a_later_start_opens_no_connection(precision):
    expected = summarize_report(FINDINGS).summary
    code = (
        "import os, sys; network = ('socket.connect', 'socket.getaddrinfo');"
        "sys.addaudithook(lambda event, _: event in network and os._exit(9));"
        f"import summarizers; print(summarizers.summarize_report({FINDINGS!r}).summary)"
    )
    settings = os.environ | {"MEDBRIEF_PRECISION": precision}
    assert subprocess.check_output([sys.executable, "-c", code], text=True, env=settings).strip() == expected


def test_converted_models_run_without_torch_or_transformers():
    code = (
        "from summarizers.models import encoders, generation; from summarizers.report.drafts import GENERAL;"
        f"encoders.relevance({QUESTION!r}, {SENTENCES!r}); generation.generate(GENERAL, {FINDINGS!r})"
    )
    exec(code)  # converts them
    loaded = "; import sys; print({'torch', 'transformers'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code + loaded], text=True).strip() == "set()"


@pytest.mark.parametrize("name", TASKS)
def test_every_task_runs_on_the_engine_that_a_gpu_uses(monkeypatch, name):
    task, example = TASKS[name], tomllib.loads(static("examples.toml"))[name][0]
    case = {field: example[field] for field in task.fields}
    results = both(monkeypatch, lambda: task.summarize_all([case])[0])
    assert rouge(*(result.summary for result in results))["rouge1"] > 70


def test_what_goes_to_a_borrowed_gpu_pickles(monkeypatch):
    def copied(value):
        return pickle.loads(pickle.dumps(value))

    expected = generate(GENERAL, FINDINGS)
    monkeypatch.setattr(generation, "_run", generation._run)
    generation.run_writers_through(lambda function: lambda *arguments: copied(function(*copied(arguments))))
    assert generate(GENERAL, FINDINGS) == expected
