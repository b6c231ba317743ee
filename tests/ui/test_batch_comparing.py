"""The worked example over HTTP and on the page, and a comparison whose ranked cases open in their tabs."""

import csv
import json
from pathlib import Path

import pytest
from gradio_client import Client
from playwright.sync_api import expect

from summarizers.ui.launch import launch

EXAMPLE = Path(__file__).parents[2] / "examples/my_methods.py"
ASKED, ICE, HOURS = "What helps a sprained ankle?", "Ice helps a sprained ankle.", "We open at nine."
LEFT, RIGHT = "Small left pneumothorax.", "Small right pneumothorax."


@pytest.fixture(scope="module")
def url(free_port, gradio_folder, no_added_methods):
    with no_added_methods(), pytest.MonkeyPatch.context() as patch:
        patch.setenv("MEDBRIEF_METHODS", str(EXAMPLE))
        page = launch(port=free_port())
        yield page.local_url
        page.close()


@pytest.fixture
def compare(visit, url, tmp_path):
    def compare(task, cases, first, others):
        page = visit("Batch", url)
        page.get_by_role("radio", name=task).click()
        (tmp_path / "in.json").write_text(json.dumps(cases))
        page.locator("#batch-cases input").set_input_files(tmp_path / "in.json")
        page.get_by_label("Predictions column").click()
        page.get_by_role("option", name="gpt").click()
        page.keyboard.press("Escape")
        expect(page.locator("#batch-result")).to_contain_text("the predictions from 'gpt'")
        page.get_by_role("button", name="Methods and MEDIQA files").click()
        page.get_by_role("radio", name=first, exact=True).click()
        for name in others:
            page.get_by_role("checkbox", name=name, exact=True).click()
        page.get_by_role("button", name="Run the batch").click()
        expect(page.locator("#batch-result")).to_contain_text("Finished")
        return page

    return compare


def open_first(page, ranking):
    page.get_by_role("tab", name="Batch").click()
    details = page.locator("details", has_text=ranking)
    details.locator("summary").click()
    details.locator("li").first.get_by_role("button").last.click()


def test_an_added_method_is_served(url):
    client = Client(url, verbose=False, analytics_enabled=False)
    result = client.predict(ASKED, [HOURS, ICE], method="overlap", sentences=1, api_name="/answers")
    client.close()
    assert (result["method"], result["summary"]) == ("overlap", ICE)


def test_the_worst_case_opens_with_its_method_and_reference(compare, tmp_path):
    cases = [
        {"question": ASKED, "answers": [ICE], "reference": ICE, "gpt": ICE},
        {
            "question": ASKED,
            "answers": [HOURS, ICE, "Rest it."],
            "reference": "<b>Keep</b> it up.",
            "gpt": ICE,
        },
    ]
    page = compare("Several answers", cases, "lead", ["overlap", "mmr"])
    names = page.locator(".mb-scores table").first.locator("td:first-child")
    expect(names).to_have_text(["lead", "overlap", "mmr", "gpt (outside)"])
    with page.expect_download() as saving:
        page.get_by_role("button", name="Download scores").click()
    rows = csv.DictReader(Path(saving.value.path()).read_text(encoding="utf-8-sig").splitlines())
    assert {(own["method"], own["measure"]): own["mean"] for own in rows}["overlap", "rouge2"] == "50.0"
    expect(page.locator(".mb-rankings")).to_contain_text("<b>Keep</b> it up.")
    open_first(page, "Worst cases of overlap")
    tab = page.locator("[role=tabpanel]:has(#answers-status)")
    expect(tab).to_have_attribute("data-state", "current")
    expect(tab.get_by_label("Answer 3", exact=True)).to_have_value("Rest it.")
    expect(tab.get_by_role("radio", name="Words shared with the question")).to_be_checked()
    expect(tab.get_by_label("Reference summary")).to_have_value("<b>Keep</b> it up.")
    expect(page.locator("#answers-comparison")).to_contain_text("Words shared with the question5 words")


def test_a_prediction_opens_as_the_draft_and_the_next_case_keeps_nothing_of_it(compare):
    cases = [
        {"report": LEFT, "background": "Cough.", "gpt": RIGHT},
        {
            "report": "Mild spondylosis. Small hiatal hernia. Calcified granuloma. Left effusion.",
            "gpt": "Left effusion.",
        },
    ]
    page = compare("Radiology report", cases, "no-denials", [])
    open_first(page, "Worst cases of gpt")
    tab = page.locator("[role=tabpanel]:has(#report-status)")
    expect(page.locator("#report-check")).to_contain_text("right")
    expect(tab.get_by_label("Summary to check")).to_have_value(RIGHT)
    expect(tab.get_by_label("Background")).to_have_value("Cough.")
    open_first(page, "Largest disagreements")
    expect(page.locator("#report-result")).to_contain_text("4. ")
    expect(tab).to_have_attribute("data-state", "current")
    expect(tab.get_by_label("Background")).to_have_value("")
    expect(page.locator("#report-check")).not_to_contain_text("pneumothorax")
