"""The training commands and recipes of commit f321b67. tests/training runs each kind to its end."""

import json
from pathlib import Path

import pytest
import xlsxwriter

from summarizers import summarize_question
from training.__main__ import main

RECIPES = sorted(path.stem for path in (Path(__file__).parent / "stored/recipes").iterdir())
EVERY_KEY = {
    "report-general": """
        model="bart" kind="generator" data="openi" layout="plain" oversample=1 most_per_opening=2
        back_translation=[{model="bart",prefix="x"}] examples="normal" max_examples=9 lora_rank=0 epochs=1
        patience=1 optimizer="adafactor" learning_rate=0.1 batch_size=2 seed=1 max_input_tokens=9
        max_output_tokens=9 freeze_embeddings=true freeze_encoder=true freeze_layers=1 pgd_steps=3
        pgd_radius=0.1 written_pairs=1 added_tokens=["____"] model_config={dropout=0.0}
    """,
    "hscm": """
        kind="hscm" data=["pubmedqa-a"] embeddings="glove.txt" extended=true epochs=1 batch_size=2 seed=1
        model={word_level=false,sentence_level=false,sequential_decoder=false} learning_rate=0.1
        feature_learning_rate=0.1 max_sentences=9 max_words=9
    """,
    "answers-stack": 'kind="stack" hidden=2 steps=1 learning_rate=0.1 weight_decay=0.1 seed=1',
}
EVALUATIONS = ("answers", "passage", "passage-ablations", "question", "question-techniques", "report")
pytestmark = pytest.mark.usefixtures("stored")


@pytest.mark.parametrize(
    "words",
    [
        *(["train", name] for name in RECIPES),
        *(["train", f"recipes/{name}.toml"] for name in RECIPES),
        *(["train", name, *(f"--set={own}" for own in keys.split())] for name, keys in EVERY_KEY.items()),
        *(["evaluate", name, "--split", "validation"] for name in EVALUATIONS),
    ],
    ids=lambda words: " ".join(words[:2]),
)
def test_a_command_is_understood_as_far_as_asking_for_its_data(words, capsys):
    assert main([*words, "--data-dir", "empty"]) == 2
    assert "is missing. Run `python -m training data`" in capsys.readouterr().err


def test_own_data_with_no_case_to_stop_by_gets_advice(capsys):
    own = Path("data/mimic-cxr/train.json")
    own.write_text(json.dumps(json.loads(own.read_bytes())[:5]))
    assert main(["train", "report-general", '--set=data="mimic"', '--set=model="bart"']) == 2
    assert "too few cases" in capsys.readouterr().err


def test_the_benchmark_has_its_flags(monkeypatch, capsys):
    monkeypatch.setattr("training.benchmark.run.benchmark", lambda *given: {"given": list(map(str, given))})
    assert main(["benchmark", "--json", "--cases", "3", "--requests", "400", "--data-dir", "own"]) == 0
    folder, _, cases, requests, _ = json.loads(capsys.readouterr().out)["given"]
    assert (folder, cases, requests) == ("own", "3", "400")


def test_a_stored_recipe_trains_on_a_users_own_messages(monkeypatch):
    for folder in ("meqsum", "meqsum-focus"):
        Path("data", folder).mkdir()
    Path("data/meqsum-focus/train.json").write_text("[]")
    with xlsxwriter.Workbook("data/meqsum/MeQSum_own.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["CHQ", "Summary"])
        for days in range(1, 25):
            sheet.write_row(days, 0, [f"Is gout over in {days} days?", f"Gout in {days} days?"])
    changes = [f"--set={own}" for own in ('model="bart"', "written_pairs=0", "epochs=1")]
    assert main(["train", "recipes/question-conditioned.toml", *changes]) == 0
    monkeypatch.setenv("MEDBRIEF_QUESTION_CONDITIONED", "runs/question-conditioned/best")
    assert "gout" in summarize_question("I have gout. How long will it last?").summary
