import json
import threading

import openpyxl
import pytest
from playwright.sync_api import expect

from summarizers.question.result import QuestionSummary, Quotation
from summarizers.tasks import Task
from summarizers.ui import batch_runs
from summarizers.ui.batch_tab import _methods
from tests.ui.waiting import eventually


def choose(page, place, path):
    page.locator(f"#batch-{place} input").set_input_files(path)
    expect(page.locator(f"#batch-{place}")).to_contain_text(path.name)


def pick(page, label, option):
    page.get_by_label(label, exact=True).click()
    page.get_by_role("option", name=option, exact=True).click()


def run(page):
    page.get_by_role("button", name="Run the batch").click()
    return page.locator("#batch-result")


def download(page, kind, folder):
    with page.expect_download() as saving:
        page.get_by_role("button", name=f"Download .{kind}").click()
    saving.value.save_as(folder / f"out.{kind}")
    return folder / f"out.{kind}"


@pytest.fixture
def reports(visit, tmp_path):
    """The Batch tab, set to a method that needs no model, with a table chosen."""

    def reports(table):
        page = visit("Batch")
        page.get_by_role("radio", name="Radiology report").click()
        page.get_by_role("button", name="Methods and MEDIQA files").click()
        page.get_by_role("radio", name="rules").first.click()
        (tmp_path / "in.csv").write_text(table)
        choose(page, "cases", tmp_path / "in.csv")
        return page

    return reports


MANY = "report\n" + "".join(f"A {size} mm nodule.\n" for size in range(1, 41))


@pytest.fixture
def gate(monkeypatch):
    """Each batch of cases waits for a release, and the first has one."""
    gate, real = threading.Semaphore(1), Task.summarize_all

    def summarize_all(self, cases, **options):
        gate.acquire()
        return real(self, cases, **options)

    monkeypatch.setattr(Task, "summarize_all", summarize_all)
    yield gate
    gate.release(100)


def test_a_mediqa_workbook_goes_in_and_a_workbook_comes_out(visit, tmp_path, gradio_folder):
    book = openpyxl.Workbook()
    for row in [
        ["question_id", "answer_id", "Answer"],
        [1, "1_1", "Rest helps."],
        [1, "1_2", "Ice <too>."],
    ]:
        book.active.append(row)
    book.save(tmp_path / "answers.xlsx")
    (tmp_path / "questions.txt").write_text("1||What helps a sprain?\n")
    page = visit("Batch")
    choose(page, "cases", tmp_path / "answers.xlsx")
    page.get_by_role("button", name="Methods and MEDIQA files").click()
    choose(page, "questions", tmp_path / "questions.txt")
    expect(page.locator("#batch-result")).to_contain_text("Ice <too>.")
    page.get_by_role("radio", name="lead").first.click()
    expect(run(page)).to_contain_text("Finished")
    header, row = openpyxl.load_workbook(download(page, "xlsx", tmp_path)).active.values
    assert row[header.index("summary")] == "Rest helps.\nIce <too>."
    assert not [path for path in gradio_folder.rglob("*") if path.is_file()]


def test_the_page_asks_for_a_column_shows_its_rows_and_lets_it_be_changed(reports):
    page = reports("id,Report,Findings\n7,Chest X-ray,Small left pneumothorax.\n")
    result = page.locator("#batch-result")
    expect(result).to_contain_text("More than one column")
    pick(page, "Report column", "Report")
    expect(result).to_contain_text("the report from 'Report'")
    pick(page, "Report column", "Findings")
    expect(result).to_contain_text("the report from 'Findings'")
    expect(result.locator("td")).to_have_text(["7", "Small left pneumothorax."])
    expect(run(page)).to_contain_text("1. Small left pneumothorax.")


def test_a_column_of_drafts_is_chosen_and_its_alerts_are_shown(reports):
    rows = "A cyst.,\n" * 60 + "Small left pneumothorax.,Small right pneumothorax.\n"
    page = reports(f"Findings,Resident\n{rows}")
    pick(page, "Draft column", "Resident")
    expect(page.locator("#batch-result")).to_contain_text("the draft from 'Resident'")
    result = run(page)
    expect(result).to_contain_text("1 with an alert on the draft")
    expect(result.locator("tbody tr")).to_have_count(51)
    expect(result.locator("tbody tr").last.locator("td").last).to_contain_text("right")


def test_the_server_is_offered_only_if_one_is_set_and_is_named(monkeypatch):
    def offered():
        return [{name: title for title, name in own["choices"]}.get("server") for own in _methods("report")]

    monkeypatch.delenv("MEDBRIEF_SERVER_URL", raising=False)
    assert offered() == [None, None]
    monkeypatch.setenv("MEDBRIEF_SERVER_URL", "http://name:secret@127.0.0.1:8080/v1")
    assert offered() == ["server: sends the text to 127.0.0.1:8080"] * 2


def test_messages_are_sorted_and_filtered_by_danger_and_route(visit, tmp_path, monkeypatch):
    def card(case):
        route, _, sign = case["message"].partition(":")
        signs = [Quotation(document=0, start=0, end=1, text=sign, sources=())] * bool(sign)
        return QuestionSummary(
            method="reranked", statements=(), sentences=(), also_mentioned=tuple(signs), routes=(route,)
        )

    monkeypatch.setattr(Task, "summarize_all", lambda self, cases, **_: list(map(card, cases)))
    messages = ["refill"] * 60 + ["symptom", "symptom:<b>faint</b>", "refill:blue lips"]
    (tmp_path / "inbox.csv").write_text("\n".join(["message", *messages]))
    page = visit("Batch")
    page.get_by_role("radio", name="Patient message").click()
    choose(page, "cases", tmp_path / "inbox.csv")
    result = run(page)
    expect(result).to_contain_text("2 with a danger sign. This is not triage")
    ids = result.locator("tbody tr:visible td:first-child")
    expect(ids).to_have_text(["62", "63", *map(str, range(1, 62))])
    expect(result).to_contain_text("<b>faint</b>")
    result.get_by_role("combobox", name="Routes").select_option("symptom")
    expect(ids).to_have_text(["62", "61"])
    result.get_by_role("button", name="Id").click()
    result.get_by_role("button", name="Id").click()
    expect(ids).to_have_text(["61", "62"])
    result.get_by_role("combobox", name="Danger").select_option("Danger sign")
    expect(ids).to_have_text(["62"])
    expect(result).to_contain_text("1 of 63 shown")


def test_the_page_asks_for_a_sheet(reports, tmp_path):
    book = openpyxl.Workbook()
    for name, text in (("March", "A cyst."), ("April", "Left effusion.")):
        sheet = book.create_sheet(name)
        sheet["A1"], sheet["A2"] = "Findings", text
    book.save(tmp_path / "two.xlsx")
    page = reports(MANY)
    choose(page, "cases", tmp_path / "two.xlsx")
    expect(page.locator("#batch-result")).to_contain_text("more than one sheet")
    pick(page, "Sheet", "April")
    expect(page.locator("#batch-result")).to_contain_text("sheet 'April'")
    expect(run(page)).to_contain_text("1. Left effusion.")


def test_a_file_that_is_chosen_again_is_read_again_without_the_old_references(reports, tmp_path):
    page = reports("report\nA cyst.\n")
    (tmp_path / "gold.txt").write_text("1||A cyst.\n")
    choose(page, "references", tmp_path / "gold.txt")
    expect(run(page)).to_contain_text("ROUGE-2")
    assert page.locator("#batch-cases input").input_value() == ""  # or the browser would report no change
    (tmp_path / "in.csv").write_text("report\nLeft effusion.\n")
    choose(page, "cases", tmp_path / "in.csv")
    expect(page.locator("#batch-result")).to_contain_text("Ready")
    expect(page.locator("#batch-references")).not_to_contain_text("gold.txt")
    expect(run(page)).to_contain_text("1. Left effusion.")
    page.get_by_role("radio", name="JSON Lines").click()
    assert "rouge" not in json.loads(download(page, "jsonl", tmp_path).read_text())


def test_a_run_lets_others_in_and_can_be_cancelled_while_it_waits_or_runs(reports, gate, client):
    first, second = reports(MANY), reports(MANY)
    expect(run(first)).to_contain_text("Running: 8 of 40")
    assert "effusion" in client.predict("Small left effusion.", api_name="/report")["summary"]
    expect(run(second)).to_contain_text("Waiting")
    for page, facts in ((second, "0 of 40"), (first, "8 of 40")):
        page.get_by_role("button", name="Cancel").click()
        expect(page.locator("#batch-result")).to_contain_text(f"Cancelled{facts}")
        expect(page.get_by_role("button", name="Run the batch")).to_be_enabled()
    expect(first.locator("#batch-result")).to_contain_text("1 mm nodule")


def newest_run():
    return list(batch_runs._RUNS.values())[-1]


def test_closing_the_tab_ends_the_run(reports, gate):
    page = reports(MANY)
    expect(run(page)).to_contain_text("Running: 8 of 40")
    started = newest_run()
    page.close()
    eventually(lambda: batch_runs.find_run(started.token) is None)
    gate.release(10)
    eventually(lambda: not started.is_running)
    assert started.journal.count == 8


@pytest.mark.parametrize("reloads", [False, True])
def test_a_run_outlives_a_dropped_connection(reports, gate, app, reloads):
    page = reports(MANY)
    expect(run(page)).to_contain_text("Running: 8 of 40")
    started = newest_run()
    page.context.set_offline(True)
    expect(page.locator("#batch-result")).to_contain_text("No connection")
    # What the server does once it notices.
    app._forget(started.visitor)
    started.lose_page()
    gate.release(10)
    eventually(lambda: not started.is_running)
    assert started.journal.count == 16
    page.context.set_offline(False)
    if reloads:
        page.reload()
        page.get_by_role("tab", name="Batch").click()
    expect(page.locator("#batch-result")).to_contain_text("Finished40 of 40")
    expect(run(page)).to_contain_text("Choose a file first")


def test_a_run_whose_page_never_returns_is_dropped(reports, gate, monkeypatch):
    page = reports(MANY)
    expect(run(page)).to_contain_text("Running: 8 of 40")
    started = newest_run()
    monkeypatch.setattr(batch_runs, "RECONNECT_SECONDS", 0)
    started.lose_page()
    expect(page.locator("#batch-result")).to_contain_text("no longer has this run")
