import csv
import json
import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers import InputError, compare_methods, summarize_passage, writer
from summarizers.batch import Case, Options, Tally
from summarizers.cli import main
from summarizers.files.journal import fingerprint
from summarizers.metrics import overlap, rouge
from summarizers.ui.batch_rankings import rankings_view

pytestmark = pytest.mark.usefixtures("same_on_every_cpu", "added_methods")

LEFT, RIGHT, CYST = "Small left pneumothorax.", "Small right pneumothorax.", "Large liver cyst."
TABLE = f"Findings,Impression,Summary,Other\n{LEFT},{LEFT},{RIGHT},{LEFT}\n{CYST},{CYST},{CYST},\n,,,\n"


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text(TABLE)
    return lambda *words: main(["report", "in.csv", "--method", "rules", *words])


def test_methods_columns_and_a_file_are_compared_in_one_run(run, tmp_path, capsys):
    (tmp_path / "run.txt").write_text(f"2||{CYST}\n1||{LEFT}\n")
    words = ["--compare", "checked", "--predictions", "Summary", "--predictions-file", "run.txt"]
    assert run(*words, "-o", "out.csv", "--scores", "scores.csv") == 0
    row = read_csv(tmp_path / "out.csv")[0]
    assert [row[f"comparison{n} method"] for n in ("", " 2", " 3")] == [
        "checked",
        "Summary (outside)",
        "run.txt (outside)",
    ]
    assert "right" in row["comparison 2 alerts"] and row["alerts"] == row["comparison 3 alerts"] == "No alert"
    scores = {(own["method"], own["measure"]): own for own in read_csv(tmp_path / "scores.csv")}
    assert float(scores["Summary (outside)", "rouge2"]["difference"]) == -50
    assert float(scores["Summary (outside)", "alerts"]["mean"]) == 50
    assert "| Summary (outside) | 50 (0 to 100) |" in capsys.readouterr().err


def test_a_blank_prediction_is_left_out_of_every_row_and_is_told(run, capsys):
    assert run("--predictions", "Other", "--column", "reference=Impression", "--no-alerts") == 0
    out, err = capsys.readouterr()
    assert "Other (outside) is empty in 1" in err and "of the 1 cases in which every method" in err
    assert "ROUGE-2 is: rules 100.0, Other (outside) 50.0" in err and "Alerts" not in err
    record = json.loads(out.splitlines()[0])
    assert record["comparisons"] == [record["comparison"]] and record["comparison"]["rouge"]["rouge2"] == 100


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--predictions", "Nonesuch"], "Choose one with --predictions NAME"),
        (["--predictions-file", "run.txt"], "No id in run.txt"),
        (["--scores", "in.csv"], "overwrite the input"),
        (["--scores", "out.csv", "-o", "out.csv"], "of its own"),
        (["--explain", "-o", "out.xlsx"], "Only JSON Lines"),
    ],
)
def test_a_wrong_option_is_named_before_the_run(run, tmp_path, capsys, words, cause):
    (tmp_path / "run.txt").write_text("q7||Fine.\n")
    assert run("--column", "reference=Impression", *words) == 2
    assert cause in capsys.readouterr().err


def test_the_command_explains_on_request(run, capsys):
    assert run("--explain", "--column", "reference=") == 0
    assert json.loads(capsys.readouterr().out.splitlines()[0])["explanation"]["roles"] == ["critical"]


def test_without_references_alerts_and_shared_words_rank_the_cases():
    rows = [
        {"report": CYST, "gpt": [CYST]},
        {"report": LEFT, "gpt": RIGHT},
        {"report": LEFT, "gpt": math.nan},
    ]
    compared = compare_methods("report", rows, ["rules"], predictions="gpt")
    [worst], [widest] = compared.worst("gpt (outside)"), compared.disagreements()
    assert (worst.id, worst.measure, compared.worst()) == ("2", "alerts", [])
    assert widest.values == {"rules": 100, "gpt (outside)": pytest.approx(200 / 3)}
    assert "ROUGE" not in str(compared) and "Words minus rules" in str(compared)


def test_a_summarys_alerts_are_those_that_it_gets_as_a_draft():
    lines = Path("training/cases/drafts-unseen.jsonl").read_text().splitlines()
    rows = [
        own["case"] | {"draft": own["wrong"][0]["draft"]}
        for own in map(json.loads, lines)
        if own["task"] == "report"
    ][:6]
    records = compare_methods(
        "report", rows, ["rules"], predictions="draft", columns={"draft": "draft"}
    ).records
    assert [own["comparison"]["alerts"] for own in records] == [own["audit"] for own in records]
    assert any(own["audit"] for own in records)


def test_a_failure_of_the_first_method_keeps_the_others_and_a_bad_case_has_one_error():
    writer("shy", task="report", raw=True)(lambda case: {LEFT: LEFT}[case.sentences[0]])
    rows = [{"report": text, "reference": text} for text in (LEFT, CYST, "")]
    compared = compare_methods("report", rows, ["shy", "rules"], alerts=False)
    good, failed, bad = compared.records
    assert "KeyError" in failed["error"] and CYST in failed["comparisons"][0]["summary"]
    assert set(bad) == {"id", "error"} and "was not checked" in good["notices"][0]
    assert "was not checked" in rankings_view(compared, ["shy", "rules"], compared.cases, compared.records)
    assert "shy failed on 2; rules failed on 1" in str(compared) and "shy 50.0" in str(compared)


def test_a_writer_that_never_passes_is_not_credited_with_the_default_silently():
    writer("dreamer", task="report")(lambda case: "Bananas are yellow.")
    compared = compare_methods("report", [{"report": LEFT}], ["rules", "dreamer"], alerts=False)
    assert "dreamer was corrected by the check in 1" in str(compared)


def test_a_compared_method_gives_what_it_gives_alone():
    methods = ["lead", "cross-encoder", "hscm-plus"]
    compared = compare_methods("passage", "assets/passages.jsonl", methods, words=30, alerts=False)
    for case, record in zip(compared.cases, compared.records, strict=True):
        fields = case.fields["question"], case.fields["passage"]
        alone = [summarize_passage(*fields, method=name, words=30).summary for name in methods]
        assert [own["summary"] for own in (record, *record["comparisons"])] == alone


def test_python_refuses_an_unknown_task_or_method_before_reading():
    for task, method in (("reports", "rules"), ("report", "nonesuch")):
        with pytest.raises(InputError, match="Choose one of"):
            compare_methods(task, "nonesuch.csv", [method])


def test_a_fingerprint_follows_the_predictions_and_every_option():
    cases = [Case("1", predictions={"a": text}) for text in "xy"]
    options = [Options(), Options(alerts=False), Options(explain=True), Options(compare=("rules", "checked"))]
    assert len({fingerprint("report", [case], own) for case in cases for own in options}) == 8


def test_the_first_releases_unfinished_comparison_resumes(run, tmp_path, capsys):
    """The journal's first line, and its record's fields, are as commit f321b67 wrote them."""
    (tmp_path / "in.csv").write_text(f"report,reference\n{LEFT},{LEFT}\n")
    name = "a467e9545825a12bab7ac49a9516d1a97f6a2a588cce822ed67c7e27f4c3d5f8"
    old = {"method": "rules", "summary": "Kept.", "rouge": dict.fromkeys(("rouge1", "rouge2", "rougeL"), 7)}
    record = {"id": "1", **old, "notices": [], "comparison": old | {"method": "checked"}}
    (tmp_path / "out.csv.partial").write_text(f"{name}\n{json.dumps(record)}\n")
    assert run("--compare", "checked", "-o", "out.csv") == 0
    [row] = read_csv(tmp_path / "out.csv")
    assert (row["comparison summary"], row["comparison alerts"]) == ("Kept.", "Not checked")
    assert "| checked | 7.0" in capsys.readouterr().err


def outcome(score):
    if isinstance(score, str):
        return {"error": "Failed."} if score == "failed" else {"summary": ""}
    return {"summary": "Fine.", "rouge": dict.fromkeys(("rouge1", "rouge2", "rougeL"), score)}


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(*[st.integers(0, 100) | st.sampled_from(["failed", "blank"])] * 3), min_size=1, max_size=8
    )
)
def test_pairs_are_always_of_the_same_cases_and_what_is_left_out_is_told(rows):
    tally = Tally("abc")
    tally.add(
        {"id": at, **outcome(a), "comparisons": list(map(outcome, rest))}
        for at, (a, *rest) in enumerate(rows)
    )
    columns = [at for at in range(3) if any(isinstance(row[at], int) for row in rows)]
    whole = np.array([own for row in rows if {*map(type, own := [row[at] for at in columns])} == {int}])
    found = [own for own in tally.estimates if own.measure == "rouge2"]
    assert bool(tally.notes()) == (whole.size < 3 * len(rows))
    assert [own.difference for own in found] == pytest.approx(
        (whole - whole[:, :1]).mean(axis=0).tolist() if whole.size else []
    )
    assert all(own.cases == len(whole) and own.low <= own.mean + 1e-9 <= own.high + 2e-9 for own in found)
    scores = sorted(row[1] for row in rows if isinstance(row[1], int))
    assert [own.values["b"] for own in tally.worst("b")] == scores
    gaps = [max(own) - min(own) for row in rows if (own := [x for x in row if isinstance(x, int)])]
    assert [np.ptp([*own.values.values()]) for own in tally.disagreements()] == sorted(filter(None, gaps))[
        ::-1
    ]


@given(
    st.lists(
        st.lists(st.sampled_from(["1.", "left", "lungs", "lung", "\n"])).map(" ".join), min_size=2, max_size=2
    )
)
def test_shared_words_are_rouge_1(texts):
    assert overlap(*texts) == pytest.approx(rouge(*texts)["rouge1"])


def test_a_danger_sign_on_the_card_counts_against_no_method(tmp_path, capsys):
    message, ask = "I have crushing chest pain. Can I move my visit?", "Can I move my visit?"
    (tmp_path / "in.csv").write_text(f"Message,Theirs\n{message},{ask}\n")
    assert (
        main(["question", str(tmp_path / "in.csv"), "--method", "own-words", "--predictions", "Theirs"]) == 0
    )
    record = json.loads(capsys.readouterr().out)
    assert record["summary"] == ask and record["also_mentioned"]
    assert record["alerts"] == record["comparison"]["alerts"] == []
