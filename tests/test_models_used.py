"""A result's `models` are those behind it, whatever ran before it or beside it."""

import json
import random
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from summarizers import ModelUsed, open_case, summarize_answers, summarize_report
from summarizers.models import identity, server
from summarizers.models.hub import PINNED
from summarizers.models.roles import WEIGHTS
from summarizers.models.usage import keep, note, recording
from summarizers.tasks import TASKS

CASES = {
    "answers": {
        "question": "Can I drive after sedation?",
        "answers": ["Do not drive after sedation. Rest at home.", "Yes, you can drive after sedation."],
    },
    "passage": {
        "question": "What helps a sprain?",
        "passage": "Ibuprofen helps a sprain. Do not take it if you have an ulcer. We open at nine.",
    },
    "question": {"message": "i have had gout for years and nothing works. how do i get rid of it"},
    "report": {"report": "Small left effusion. The heart is normal."},
}
METHODS = {
    "answers": ["stack", "local", "markov-embedding", "mmr", "lead"],
    "passage": ["hscm-plus", "hscm", "cross-encoder", "mmr", "lead"],
    "question": ["reranked", "own-words", "raw-conditioned"],
    "report": ["checked", "rules", "reworded", "raw-general"],
}
DRAFT = "Small right effusion. Take ibuprofen."


def names(result):
    return {model.name for model in result.models}


def test_models_are_named_by_commit_or_hash_and_never_by_path():
    result = summarize_answers(**CASES["answers"])
    models = {model.name: model for model in result.models}
    assert {"answers-local", "answers-context", "answers-stack", "leaflet-purposes"} < models.keys()
    judge, local = "cross-encoder/nli-MiniLM2-L6-H768", models["answers-local"]
    assert models[judge] == ModelUsed("entailment model", judge, PINNED[judge])
    assert local.revision.startswith("sha256:") and local.base_revision == PINNED[local.base]
    assert str(WEIGHTS.parent) not in json.dumps(result.to_dict())


@pytest.mark.parametrize(("task", "method"), [("answers", "lead"), ("passage", "lead"), ("report", "rules")])
def test_a_method_without_a_model_has_none_until_a_draft_is_checked(task, method):
    case = open_case(task, **CASES[task])
    assert case.summarize(method=method, explain=True).to_dict()["models"] == []
    assert "check" in names(case.summarize(method=method, draft=DRAFT))
    assert case.summarize(method=method).models == ()


@pytest.mark.parametrize("task", CASES)
def test_a_kept_case_and_a_batch_give_what_a_fresh_case_gives(task):
    runs = [{"method": method, "draft": draft} for method in METHODS[task] for draft in (None, DRAFT)]
    fresh = [open_case(task, **CASES[task]).summarize(**run) for run in runs]
    case, order = open_case(task, **CASES[task]), [*range(len(runs))] * 2
    random.Random(0).shuffle(order)
    for index in order:
        assert case.summarize(**runs[index]) == fresh[index], runs[index]
    for method, alone in zip(METHODS[task], fresh[::2], strict=True):
        assert TASKS[task].summarize_all([CASES[task]], method)[0].models == alone.models


def test_a_case_in_a_batch_does_not_get_its_neighbours_models():
    thanks, asking = TASKS["question"].summarize_all([{"message": "Thank you, bye!"}, CASES["question"]])
    assert "question-conditioned" in names(asking) - names(thanks)
    assert "question-lines" in names(thanks)


def test_threads_keep_their_own_accounts():
    both_have_noted = threading.Barrier(2)

    def run(name):
        with recording() as used:
            keep({}, name, lambda: note([ModelUsed("role", name)]))
            both_have_noted.wait(60)
        return {model.name for model in used}

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(run, "ab")) == [{"a"}, {"b"}]


def test_a_hosts_folder_shows_its_last_name_and_a_hash_of_what_is_in_it(tmp_path, monkeypatch):
    def revision(folder):
        monkeypatch.setenv("MEDBRIEF_REPORT_RANKER", str(folder))
        result = summarize_report(**CASES["report"])
        assert str(tmp_path) not in json.dumps(result.to_dict())
        return next(model.revision for model in result.models if model.name == folder.name)

    copied, changed = (shutil.copytree(WEIGHTS / "report-ranker", tmp_path / name) for name in "ab")
    (copied / "README.md").write_text("Another card.")
    (changed / "config.json").write_text((changed / "config.json").read_text() + "\n")
    assert revision(WEIGHTS / "report-ranker") == revision(copied) != revision(changed)


def test_a_large_file_is_sampled_from_end_to_end(tmp_path):
    found = set()
    for name, ending in (("a", b"0"), ("b", b"1")):
        with Path(tmp_path, name).open("wb") as file:
            file.seek(50_000_000)
            file.write(ending)
        found.add(identity.identify("role", file.name).revision)
    assert len(found) == 2 and all(revision.startswith("sampled:") for revision in found)


@pytest.mark.parametrize(
    ("setting", "name"),
    [
        ("llama3.1:8b", "llama3.1:8b"),
        ("Qwen/Qwen3-8B", "Qwen/Qwen3-8B"),
        ("/home/ann/models/small.gguf", "small.gguf"),
        ("models/small.gguf", "small.gguf"),
        ("~/tuned/", "tuned"),
        ("C:\\Users\\ann\\small", "small"),
    ],
)
def test_the_server_is_named_in_each_of_a_batchs_threads(monkeypatch, setting, name):
    monkeypatch.setenv("MEDBRIEF_SERVER_MODEL", setting)
    monkeypatch.setattr(server, "write", lambda *asked: "Small left effusion.")
    for result in TASKS["report"].summarize_all([CASES["report"]] * 3, "server"):
        assert names(result) == {name, "report-sentences", "report-ranker"}
