import openpyxl
from playwright.sync_api import expect


def choose(page, place, path):
    page.locator(f"#batch-{place} input").set_input_files(path)
    expect(page.locator("#batch-result")).to_contain_text("Ready")


def test_a_mediqa_workbook_goes_in_and_a_workbook_comes_out(visit, tmp_path, gradio_folder):
    book = openpyxl.Workbook()
    for row in [
        ["question_id", "answer_id", "Answer"],
        [1, "1_1", "Rest helps."],
        [1, "1_2", "Ice <b>too</b>."],
    ]:
        book.active.append(row)
    book.save(tmp_path / "answers.xlsx")
    (tmp_path / "questions.txt").write_text("1||What helps a sprain?\n")
    page = visit("Batch")
    choose(page, "cases", tmp_path / "answers.xlsx")
    page.get_by_role("button", name="Methods and MEDIQA files").click()
    with page.expect_response("**/queue/join*"):
        choose(page, "questions", tmp_path / "questions.txt")
    page.get_by_role("button", name="Run the batch").click()
    expect(page.locator("#batch-result")).to_contain_text("Ice <b>too</b>.")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download .xlsx").click()
    download.value.save_as(tmp_path / "out.xlsx")
    header, row = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert row[header.index("summary")] == "Rest helps.\nIce <b>too</b>."
    assert not [path for path in gradio_folder.rglob("*") if path.is_file()]


def test_the_page_asks_for_a_column_and_a_run_lets_others_in_and_can_be_cancelled(visit, client, tmp_path):
    (tmp_path / "many.csv").write_text("a,b\n" + "".join(f"x,A {size} mm nodule.\n" for size in range(2000)))
    page = visit("Batch")
    page.get_by_role("radio", name="Radiology report").click()
    choose(page, "cases", tmp_path / "many.csv")
    page.get_by_role("button", name="Run the batch").click()
    page.get_by_role("radio", name="b", exact=True).click()
    page.get_by_role("button", name="Run the batch").click()
    result = page.locator("#batch-result")
    expect(result).to_contain_text("Running")
    assert "effusion" in client.predict("Small left effusion.", api_name="/report")["summary"]
    expect(result).to_contain_text("Running")
    page.get_by_role("button", name="Cancel").click()
    expect(result).to_contain_text("Cancelled")
    expect(result).to_contain_text("1 mm nodule")
    expect(page.get_by_role("button", name="Run the batch")).to_be_visible()
