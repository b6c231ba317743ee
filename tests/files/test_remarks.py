"""Drafts, danger signs, conflicts and a server's failures, from the input file to every output."""

import csv
import io
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers.cli import main
from summarizers.files import records
from summarizers.files.cases import Case, Extras, read_cases
from summarizers.files.outputs import OUTPUTS, write_output
from summarizers.files.records import Options
from summarizers.files.sources import Source
from summarizers.question.result import NO_SIGN_FOUND
from summarizers.tasks import TASKS

LEFT, RIGHT = "Small left pneumothorax.", "Small right pneumothorax."


def cases(table, task="report", name="in.csv", **columns):
    source = Source(name, table.encode())
    return read_cases(TASKS[task], [source], Extras(columns=columns))


def written(kind, cases, records):
    file = io.BytesIO()
    write_output(file, kind, cases, records, Options())
    return file.getvalue()


def rows(kind, data):
    """Each case's output by column. A line of text is one column."""
    if kind == "xlsx":
        header, *cells = openpyxl.load_workbook(io.BytesIO(data)).active.values
        return [dict(zip(header, row, strict=True)) for row in cells]
    text = data.decode("utf-8-sig")
    if kind == "csv":
        return list(csv.DictReader(io.StringIO(text)))
    return [json.loads(line) if kind == "jsonl" else {"line": line} for line in text.splitlines()]


@pytest.fixture
def run(tmp_path):
    def run(table, kind, *options, task="report"):
        source, output = tmp_path / "in.csv", tmp_path / f"out.{kind}"
        source.write_text(table)
        status = main([task, str(source), "-o", str(output), *options])
        return status, rows(kind, output.read_bytes()) if output.exists() else None

    return run


@pytest.mark.parametrize("task", TASKS)
def test_every_task_reads_a_draft(task):
    record = dict.fromkeys(TASKS[task].fields, "Some text.") | {"draft": "A draft.", "summary": "Gold."}
    [case] = cases(json.dumps(record), task, "in.jsonl")
    assert (case.fields["draft"], case.reference) == ("A draft.", "Gold.")


def test_a_reference_stays_one_until_it_is_chosen_as_the_draft():
    table = f"Findings,Impression\n{LEFT},{RIGHT}\n"
    [plain], [chosen] = cases(table), cases(table, draft="impression")
    assert (plain.fields, plain.reference) == ({"report": LEFT}, RIGHT)
    assert (chosen.fields, chosen.reference) == ({"report": LEFT, "draft": RIGHT}, None)


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("in.csv", f"findings,draft\n{LEFT},Yes\n"),
        ("in.jsonl", json.dumps({"report": LEFT, "draft": False})),
        ("in.csv", f"DRAFT\nfindings\n{LEFT}\n"),
    ],
)
def test_draft_as_a_flag_or_a_title_is_no_draft(name, table):
    assert [case.fields for case in cases(table, name=name)] == [{"report": LEFT}]


@pytest.mark.parametrize("kind", OUTPUTS)
def test_a_drafts_alerts_are_in_every_output_and_change_no_summary(run, kind, capsys):
    table = f"Findings,Resident\n{LEFT},{RIGHT}\n{LEFT},{LEFT}\n{LEFT},\n"
    [result] = TASKS["report"].summarize_all([{"report": LEFT, "draft": RIGHT}], "rules")
    status, (wrong, right, none) = run(table, kind, "--method", "rules", "--column", "draft=Resident")
    assert status == 0 and "1 with an alert on the draft" in capsys.readouterr().err
    assert result.audit and all(alert.message in str(list(wrong.values())) for alert in result.audit)
    if kind == "txt":
        assert (right["line"], none["line"]) == (f"2||1. {LEFT}", f"3||1. {LEFT}")
        return
    assert wrong["summary"] == none["summary"]
    expected = ([], None) if kind == "jsonl" else ("No difference found", "No draft")
    assert (right["audit"], none["audit"]) == expected


def test_a_statement_that_was_not_checked_never_reads_as_right():
    draft = {"statements": [{"text": "Stay in bed.", "verdict": "not checked"}]}
    record = {"id": "1", "summary": "Rest.", "audit": [], "draft": draft}
    [row] = rows("csv", written("csv", [Case("1", {"passage": "", "draft": ""})], [record]))
    assert row["audit"] == "“Stay in bed.”: not checked"


def card(*signs):
    quoted = [{"text": sign} for sign in signs]
    facts = [{"text": "5 weeks old"}]
    return {
        "id": "1",
        "summary": "Why?",
        "also_mentioned": quoted,
        "facts": facts,
        "routes": ["symptom", "form"],
    }


@settings(max_examples=25)
@given(st.lists(st.from_regex(r"[a-zé=|,\"<]{1,9}( [a-z]{1,9})?", fullmatch=True), min_size=1, max_size=3))
def test_every_danger_sign_is_in_every_output(signs):
    for kind in OUTPUTS:
        [row] = rows(kind, written(kind, [Case("1", {"message": ""})], [card(*signs)]))
        assert all(sign in str(row.get("also_mentioned") or row["line"]) for sign in signs)


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_messages_sort_by_danger_and_none_reads_as_safe(kind):
    results = [card(), {"id": "2", "error": "Too long."}, card("She is floppy.") | {"about": "child"}]
    data = written(kind, [Case("1", {"message": ""})] * 3, results)
    danger, failed, none = sorted(rows(kind, data), key=lambda row: row["danger"])
    assert [danger[name] for name in ("also_mentioned", "facts", "routes", "about")] == [
        "She is floppy.",
        "5 weeks old",
        "symptom, form",
        "child",
    ]
    assert (failed["also_mentioned"], none["also_mentioned"]) == ("Failed: read the message", NO_SIGN_FOUND)
    if kind == "xlsx":
        sheet = openpyxl.load_workbook(io.BytesIO(data)).active
        assert sheet.auto_filter.ref == sheet.dimensions


def test_a_failed_message_is_no_empty_line():
    data = written("txt", [Case("1", {"message": ""})], [{"id": "1", "error": "Too long."}])
    assert data == b"1||[Failed: read the message]\n"


def test_conflicts_and_no_answer_are_in_spreadsheets_and_text():
    pair = [{"document": 0, "text": "Honey is safe."}, {"document": 2, "text": "Honey can kill."}]
    results = [{"summary": "Ask.", "answered": True, "conflicts": [pair]}, {"answered": False}, {}]
    asked, both = [Case("1", {"answers": []})] * 3, "Answer 1: “Honey is safe.” Answer 3: “Honey can kill.”"
    table = rows("csv", written("csv", asked, results))
    assert [(row["answered"], row["conflicts"]) for row in table] == [("yes", both), ("no", ""), ("", "")]
    assert rows("txt", written("txt", asked, results))[0]["line"] == f"1||[Conflict: {both}] Ask."


@pytest.fixture
def asked(monkeypatch):
    """The model named in each request to a server on loopback, which refuses a text with "mass"."""
    models = []

    class Chat(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            models.append(request["model"])
            self.send_response(400 if "mass" in request["messages"][-1]["content"] else 200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            choice = {"message": {"content": LEFT}, "finish_reason": "stop"}
            self.wfile.write(json.dumps({"choices": [choice]}).encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Chat) as server:
        threading.Thread(target=server.serve_forever).start()
        monkeypatch.setenv("MEDBRIEF_SERVER_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("MEDBRIEF_SERVER_MODEL", "first")
        yield models
        server.shutdown()


def test_a_servers_failure_is_one_cases_error(run, asked, capsys):
    table = f"question,passage\nWhat is seen?,{LEFT}\nWhat is seen?,A 3 cm liver mass.\n"
    status, (good, bad) = run(table, "csv", "--method", "server", task="passage")
    assert (status, good["method"], bad["summary"]) == (1, "server", "") and "status 400" in bad["error"]
    assert "The text is sent to 127.0.0.1:" in capsys.readouterr().err
    status, (good, bad) = run(table, "csv", "--method", "lead", "--compare", "server", task="passage")
    assert status == 1 and "mass" in bad["summary"] and "status 400" in bad["comparison error"]


@pytest.mark.parametrize(
    ("setting", "change", "requests"), [("MODEL", "-2", 9), ("URL", "/other", 9), ("KEY", "renewed", 1)]
)
def test_a_resumed_run_never_mixes_servers_or_models(run, asked, monkeypatch, setting, change, requests):
    table, results = "question,passage\n" + f"What is seen?,{LEFT}\n" * 9, records._results

    def interrupted(task, cases, settings):
        if len(cases) == 1:
            raise KeyboardInterrupt
        return results(task, cases, settings)

    with monkeypatch.context() as patch:
        patch.setattr(records, "_results", interrupted)
        assert run(table, "csv", "--method", "server", task="passage")[0] == 130
    name = f"MEDBRIEF_SERVER_{setting}"
    monkeypatch.setenv(name, os.environ.get(name, "") + change)
    asked.clear()
    status, done = run(table, "csv", "--method", "server", task="passage")
    # The batch that the run stopped in is the only one that is sent again.
    assert (status, len(done), len(asked)) == (0, 9, requests)
