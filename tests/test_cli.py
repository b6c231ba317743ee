import json
import subprocess
import sys

import pytest

from summarizers.cli import main
from summarizers.tasks import TASKS

CASE = {"id": "007", "question": "What helps?", "answers": ["Rest helps.\u2028Café trips don't."]}
LINE = json.dumps(CASE, ensure_ascii=False)


@pytest.fixture
def run(tmp_path):
    def run(content, *options, output="out.jsonl"):
        (tmp_path / "in.jsonl").write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main(["answers", str(tmp_path / "in.jsonl"), "-o", str(tmp_path / output), *options])
        written = (tmp_path / output).read_bytes().splitlines() if (tmp_path / output).exists() else []
        return status, [json.loads(line) for line in written]

    return run


def test_writes_the_contracts_record(run):
    status, [record] = run(
        json.dumps(CASE | {"reference": "Rest helps."}), "--method", "lead", "--sentences", "1"
    )
    assert (status, record["id"], record["summary"], record["notices"]) == (0, "007", "Rest helps.", [])
    assert record["statements"] == [
        {"text": "Rest helps.", "sources": [{"document": 0, "start": 0, "end": 11}]}
    ]
    assert [sentence["selected"] for sentence in record["sentences"]] == [True, False]
    assert record["rouge"]["rouge2"] == 100


def test_a_bad_case_gets_an_error_and_the_rest_go_on(run):
    status, records = run(f'{{"id": 5}}\nnot json\n[1]\n{LINE}', "--method", "lead")
    assert status == 1
    assert [record["id"] for record in records] == [5, "2", "3", "007"]
    assert ["error" in record for record in records] == [True, True, True, False]


def test_a_windows_file_reads_like_a_clean_one(run):
    assert run(f"\ufeff{LINE}\r\n\r\n", "--method", "lead") == run(LINE, "--method", "lead")
    assert run(LINE.encode("utf-16"), "--method", "lead") == run(LINE, "--method", "lead")


@pytest.mark.parametrize(("content", "cause"), [(bytes(range(256)), "isn't UTF-8"), (b"\n", "no cases")])
def test_an_unreadable_file_names_the_cause(run, capsys, content, cause):
    assert run(content) == (2, [])
    assert cause in capsys.readouterr().err


def test_the_input_is_never_overwritten(run):
    assert run(LINE, output="in.jsonl") == (2, [CASE])


def test_a_missing_model_leaves_the_older_output(run, monkeypatch, tmp_path):
    _, older = run(LINE, "--method", "lead")
    monkeypatch.setenv("MEDBRIEF_ANSWERS_LOCAL", str(tmp_path))
    assert run(f"not json\n{LINE}") == (2, older)


def test_the_help_names_every_task_and_imports_none():
    code = (
        "import atexit, sys, summarizers.cli; atexit.register(lambda: print('numpy' in sys.modules));"
        "summarizers.cli.main(['--help'])"
    )
    words = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert words[-1] == "False" and set(TASKS) <= set(words)
