"""Methods from outside the package. For HTTP and the page, see tests/ui/test_batch_comparing.py."""

import json
import subprocess
import sys
import traceback
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

import summarizers
from summarizers import InputError, ModelError, open_case, scorer, summarize_answers, summarize_report, writer
from summarizers.cli import main
from summarizers.tasks import TASKS
from training.__main__ import main as training

pytestmark = pytest.mark.usefixtures("same_on_every_cpu", "added_methods")

EXAMPLE = Path(__file__).parent.parent / "examples/my_methods.py"
ASKED, ANSWERS = "What helps a sprained ankle?", ["We open at nine.", "Ice helps a sprained ankle."]
REPORT = "The heart is normal. Mild spondylosis. Small hiatal hernia. No effusion. Large left pneumothorax."
CASES = {
    "answers": {"question": ASKED, "answers": ["Take 200 mg of ibuprofen for a sprained ankle.", "Rest it."]},
    "passage": {"question": ASKED, "passage": "Take 200 mg of ibuprofen for a sprained ankle. Rest it."},
    "question": {"message": "I hurt my ankle. Can I take 200 mg of ibuprofen?"},
    "report": {"report": "There is a 12 mm nodule in the left lung. No effusion."},
}
WRONG = {
    "answers": "Take 900 mg of ibuprofen for a sprained ankle.",
    "passage": "Take 900 mg of ibuprofen for a sprained ankle.",
    "question": "Can I take 900 mg of ibuprofen?",
    "report": "There is a 900 mm nodule in the left lung.",
}
HEAD = "from summarizers import scorer, writer\n"


@pytest.fixture
def host(tmp_path, monkeypatch):
    def host(code):
        (tmp_path / "mine.py").write_text(HEAD + code)
        monkeypatch.setenv("MEDBRIEF_METHODS", str(tmp_path / "mine.py"))

    return host


def test_the_example_runs_in_python_and_is_named_among_the_models(monkeypatch):
    monkeypatch.setenv("MEDBRIEF_METHODS", str(EXAMPLE))
    result = summarize_answers(ASKED, ANSWERS, method="overlap", sentences=1)
    assert (result.summary, [own.score for own in result.sentences]) == (ANSWERS[1], [0, 0.75])
    assert ("added method", "my_methods.py") in [(own.role, own.name) for own in result.models]
    impression = summarize_report(REPORT, method="no-denials").summary
    assert impression.startswith("1. Large left pneumothorax.") and "heart" not in impression


def test_the_example_runs_in_a_fresh_command(monkeypatch):
    monkeypatch.delenv("MEDBRIEF_PRECISION")  # loading torch would take most of the time
    monkeypatch.setenv("MEDBRIEF_METHODS", str(EXAMPLE))
    code = "import sys, summarizers.cli; sys.exit(summarizers.cli.main())"
    words = ["report", "-", "--format", "txt", "--method", "no-denials"]
    record = json.loads(subprocess.check_output([sys.executable, "-c", code, *words], input=REPORT.encode()))
    assert record["method"] == "no-denials" and "Small hiatal hernia." in record["summary"]


def test_the_example_is_evaluated(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("MEDBRIEF_METHODS", str(EXAMPLE))
    (folder := tmp_path / "mediqa2021/Task2/Test").mkdir(parents=True)
    book = Workbook()
    for row in [("question_id", "answer_id", "Answer"), *((1, "a", answer) for answer in ANSWERS)]:
        book.active.append(row)
    book.save(folder / "Answers.xlsx")
    (folder / "shortQuestions.txt").write_text(f"1||{ASKED}")
    for kind in ("Extractive", "Abstractive"):
        (folder / f"Multi{kind}Summaries.txt").write_text(f"1||{ANSWERS[1]}")
    words = ["evaluate", "answers", "--split", "test", "--data-dir", str(tmp_path)]
    assert training([*words, "--methods", "lead,overlap"]) == 0
    assert "| overlap | 100.0" in capsys.readouterr().out
    assert training(words) == 0
    assert "| overlap, added | 100.0" in capsys.readouterr().out


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("raw", [False, True])
def test_a_scorers_scores_are_the_results(task, raw):
    scorer("mine", task=task, raw=raw)(lambda case: (-5.0 - at for at, _ in enumerate(case.sentences)))
    result = open_case(task, **CASES[task]).summarize(method="mine", explain=True)
    assert type(result).__module__ == f"summarizers.{task}.result" and result.explanation
    assert [own.score for own in result.sentences] == [-5, -6] and result.sentences[0].selected
    assert all(own.sources for own in result.statements)
    assert any("for research" in notice for notice in result.notices) == raw


def test_a_scorer_cannot_lose_a_critical_finding():
    for name, raw in (("safe", False), ("bare", True)):
        scorer(name, task="report", raw=raw)(lambda case: range(len(case.sentences), 0, -1))
    safe, bare = (summarize_report(REPORT, method=name) for name in ("safe", "bare"))
    assert "pneumothorax" in safe.statements[0].text and "hernia" in safe.summary
    assert "pneumothorax" not in bare.summary and "pneumothorax" in bare.left_out[0].text


@pytest.mark.parametrize("task", TASKS)
def test_written_text_is_checked_or_says_that_it_is_not(task):
    writer("checked-one", task=task)(lambda case: WRONG[task])
    writer("raw-one", task=task, raw=True)(lambda case: WRONG[task])
    case = open_case(task, **CASES[task])
    checked, raw = (case.summarize(method=name) for name in ("checked-one", "raw-one"))
    assert "900" not in checked.summary and any("writer" in notice for notice in checked.notices)
    assert WRONG[task] in raw.summary and "was not checked" in raw.notices[0]
    assert not raw.statements[0].sources and TASKS[task].methods["raw-one"].title.endswith("unchecked")


def test_a_writer_never_hides_a_danger_sign():
    writer("mine", task="question", raw=True)(lambda case: "Can I have a refill?")
    result = summarizers.summarize_question("I have crushing chest pain. Can I have a refill?", method="mine")
    assert "chest pain" in result.also_mentioned[0].text


def test_a_method_sees_the_length_and_never_the_reports_own_impression():
    seen = []
    for task in ("report", "answers"):
        writer("mine", task=task, raw=True)(lambda case: seen.append(case) or "Fine.")
    summarize_report("FINDINGS: Left effusion.\nIMPRESSION: Zebra disease.", "Cough.", method="mine")
    summarize_answers(ASKED, ["", *ANSWERS], method="mine", words=7)
    assert seen[0].sentences == ("Left effusion.",) and "Cough" in seen[0].text and "Zebra" not in repr(seen)
    assert (seen[1].question, seen[1].documents, seen[1].max_words) == (ASKED, (1, 2), 7)


@settings(max_examples=25)
@given(st.lists(st.floats(-1e6, 1e6).map(round), min_size=3, max_size=3))
def test_a_raw_scorers_best_sentence_is_its_summary(scores):
    texts = ["Ice helps.", "Rest is good.", "Raise the leg."]
    scorer("mine", task="answers", raw=True)(lambda case: scores)
    assert (
        summarize_answers(ASKED, texts, method="mine", sentences=1).summary
        == texts[scores.index(max(scores))]
    )


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("def f(:", "SyntaxError: invalid syntax (mine.py, line 2)"),
        ("import nonesuch", "mine.py, line 2: ModuleNotFoundError: No module named 'nonesuch'"),
        ("raise SystemExit(3)", "SystemExit"),
        ("def f(case): pass", "adds no method"),
        ("@scorer\ndef f(case): pass", "'task'"),
        ("@scorer('My own', task='answers')\ndef f(case): pass", "small letters"),
        ("@scorer('mine', task='answer')\ndef f(case): pass", "Choose one of: answers, passage"),
        ("@scorer('server', task='answers')\ndef f(case): pass", "MedBrief has a method 'server'"),
        ("@writer('mine', task='report')\ndef f(question, text): pass", "one argument"),
        ("@writer('mine', task='report')\nasync def f(case): pass", "async"),
        ("for _ in 'ab': writer('mine', task='report')(lambda case: '')", "has added a method 'mine'"),
    ],
)
def test_a_mistake_in_the_file_is_named_each_time(host, capsys, code, cause):
    host(code)
    for words in (["report", "assets/reports.csv"], ["report", "--help"]):
        assert main(words) == 2
        assert cause in capsys.readouterr().err


def test_a_missing_file_is_named(monkeypatch, capsys):
    monkeypatch.setenv("MEDBRIEF_METHODS", "nonesuch.py")
    assert main(["report", "assets/reports.csv"]) == 2
    assert "MEDBRIEF_METHODS names nonesuch.py" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("kind", "body", "cause"),
    [
        ("scorer", "return [1]", "returned 1 for 2"),
        ("scorer", "return None", "flat list"),
        ("scorer", "return case.sentences", "flat list"),
        ("scorer", "return [[1], [2]]", "flat list"),
        ("scorer", "return [1, float('nan')]", "NaN"),
        ("scorer", "return (float(own) for own in case.sentences)", "ValueError in mine.py, line 4"),
        ("scorer", "return nonesuch", "NameError (nonesuch)"),
        ("writer", "return list(case.sentences)", "str, not list"),
        ("writer", "return ' '", "is empty"),
        ("writer", "return {}[case.text]", "KeyError in mine.py, line 4"),
        ("writer", "raise SystemExit(case.text)", "SystemExit"),
        ("writer", "raise __import__('summarizers').ModelError(case.text)", "ModelError in mine.py"),
    ],
)
def test_a_fault_is_one_cases_error_and_quotes_nothing(host, tmp_path, capsys, caplog, kind, body, cause):
    host(f"@{kind}('mine', task='answers', raw=True)\ndef f(case):\n    {body}")
    with pytest.raises(ModelError) as caught:
        summarize_answers(ASKED, ANSWERS, method="mine")
    (tmp_path / "in.json").write_text(json.dumps([{"question": ASKED, "answers": ANSWERS}] * 2))
    assert main(["answers", str(tmp_path / "in.json"), "--method", "mine"]) == 1
    out, err = capsys.readouterr()
    assert [cause in json.loads(line)["error"] for line in out.splitlines()] == [True, True]
    assert "open at nine" not in "".join([out, err, caplog.text, *traceback.format_exception(caught.value)])


def test_what_a_method_prints_stays_out_of_the_results(host, capsys):
    host("print('loaded')\nwriter('mine', task='report', raw=True)(lambda case: print('ran') or 'Fine.')")
    assert main(["report", "assets/reports.jsonl", "--method", "mine"]) == 0
    assert {json.loads(line)["method"] for line in capsys.readouterr().out.splitlines()} == {"mine"}


def test_a_request_cannot_name_a_file():
    with pytest.raises(InputError, match="Unknown method"):
        summarize_report(REPORT, method=str(EXAMPLE))


@pytest.mark.parametrize("word", ["Old", "New"])
def test_a_resumed_run_starts_afresh_if_the_file_changed(host, added_methods, tmp_path, capsys, word):
    code = (
        "import os\n@writer('mine', task='passage', raw=True)\ndef f(case):\n"
        "    if 'Last' in case.text and 'STOP' in os.environ: raise KeyboardInterrupt\n    return '{} text.'"
    )
    (tmp_path / "in.csv").write_text("question,passage\n" + "Why?,Ice helps.\n" * 8 + "Why?,Last one.\n")
    words = ["passage", str(tmp_path / "in.csv"), "--method", "mine", "-o", str(tmp_path / "out.txt")]
    host(code.format("Old"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STOP", "1")
        assert main(words) == 130
    added_methods()
    host(code.format(word))
    assert main(words) == 0
    assert ("Resuming after 8" in capsys.readouterr().err) == (word == "Old")
    assert (tmp_path / "out.txt").read_text().count(f"{word} text.") == 9
