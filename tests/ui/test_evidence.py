"""The page shows, and saves, what `explain=True` gives."""

import csv

import pytest
from playwright.sync_api import expect

from summarizers import charts, summarize_answers, summarize_passage

QUESTION, FORMULA = "What helps?", "=SUM(A1) of ice helps."
TEXT = f"Rest helps a sprain.\n\n{FORMULA}\n\nWe open at nine."
MESSAGE = "i have had gout for years and nothing works. how do i get rid of it"
# Plotly keeps what it drew on the chart's element.
DRAWN = "(chart) => chart.data.map((trace) => trace.z ?? trace.y)"


def downloaded(page, panel, tmp_path):
    with page.expect_download() as download:
        page.locator(panel).get_by_role("button", name="Download data").click()
    download.value.save_as(tmp_path / "data.csv")
    with (tmp_path / "data.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def as_cells(rows):
    cell = {None: "", FORMULA: f"'{FORMULA}"}
    return [{name: cell.get(value, str(value)).lower() for name, value in row.items()} for row in rows]


@pytest.mark.parametrize(
    ("task", "explained", "panels", "table"),
    [
        (
            "answers",
            lambda: summarize_answers(QUESTION, [TEXT, ""], explain=True),
            {"local": "relevance", "stationary": "stationary", "similarity": "graph"},
            "table",
        ),
        (
            "passage",
            lambda: summarize_passage(QUESTION, TEXT, explain=True),
            {"word_attention": "words", "sentence_attention": "sentences"},
            "picker",
        ),
    ],
)
def test_each_chart_and_its_download_are_those_of_python(form, tmp_path, task, explained, panels, table):
    tab, result = form(task), explained()
    tab.box.fill(TEXT)
    tab.submit.click()
    expect(tab.page.locator(".js-plotly-plot")).to_have_count(len(panels))
    for name, panel in panels.items():
        traces = charts.figure(result, name).to_dict()["data"]
        drawn = tab.page.locator(f"#{task}-{panel} .js-plotly-plot").evaluate(DRAWN)
        assert drawn == [trace.get("z", trace.get("y")) for trace in traces]
    for name, place in {**{n: f"{panel}-head" for n, panel in panels.items()}, "scores": table}.items():
        rows = downloaded(tab.page, f"#{task}-{place}", tmp_path)
        assert [{k: v.lower() for k, v in row.items()} for row in rows] == as_cells(charts.data(result, name))
    assert rows[1]["text"] == f"'{FORMULA}"
    expect(tab.page.locator(f"#{task}-models-used td:nth-child(2)")).to_have_text(
        [model.name for model in result.models]
    )


def test_a_method_is_shown_with_only_the_charts_that_it_has(form):
    tab = form("answers")
    tab.show("ankle")
    for method, shown in [("Lead baseline", ["scores"]), ("Stack", ["relevance", "stationary", "graph"])]:
        tab.tab.get_by_role("radio", name=method).click()
        for name in shown:
            expect(tab.page.locator(f"#answers-{name} .js-plotly-plot")).to_be_visible()
        expect(tab.page.locator(".js-plotly-plot")).to_have_count(len(shown))


@pytest.mark.parametrize(
    ("task", "method", "gone"),
    [
        ("question", "The patient's own words", "question-conditioned"),
        ("report", "Rules alone", "report-ranker"),
    ],
)
def test_a_message_and_a_report_can_take_another_method(form, task, method, gone):
    tab = form(task)
    tab.box.fill(MESSAGE if task == "question" else "Left effusion.")
    tab.submit.click()
    models = tab.page.locator(f"#{task}-models-used")
    expect(models).to_contain_text(gone)
    tab.tab.get_by_role("radio", name=method).click()
    expect(models).not_to_contain_text(gone)
    expect(tab.result).to_contain_text(f"Made by the method “{method}”")
    expect(tab.copy).to_be_visible()


def test_edits_to_an_impression_outlast_its_explanation_and_a_reference(form):
    tab = form("report")
    tab.show("ankle")
    tab.result.get_by_role("textbox").first.fill("Edited.")
    tab.button("Run the writers").click()
    expect(tab.page.locator("#report-models th")).to_contain_text(["Role"])
    tab.field("Reference impression").fill("Ankle fracture.")
    expect(tab.comparison).to_contain_text("ROUGE-2")
    expect(tab.result.get_by_role("textbox").first).to_have_text("Edited.")
