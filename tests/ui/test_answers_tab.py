import re

import pytest
from gradio_client.exceptions import AppError
from playwright.sync_api import expect

from summarizers import summarize_answers
from summarizers.models import encoders

ACTIVE = re.compile("mb-active")
# The example's advice and its cautions need more than 20 words.
OVER_LENGTH = "over the length limit"


@pytest.fixture
def page(visit):
    page = visit()
    page.get_by_role("button", name="Sprained ankle").click()
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
    return page


def test_an_example_gives_a_linked_summary_to_copy(page):
    statements, marks = page.locator(".mb-summary li"), page.locator(".mb-sources mark")
    texts = page.locator(".mb-summary .mb-text").all_inner_texts()
    assert sorted(texts) == sorted(marks.all_inner_texts())
    expect(statements.first).to_contain_text("Short answer")
    statements.nth(1).hover()
    expect(page.locator("mark.mb-active")).to_have_text(texts[1])
    marks.filter(has_text=texts[0]).hover()
    expect(statements.nth(0)).to_have_class(ACTIVE)
    statements.nth(1).focus()
    page.keyboard.press("Tab")
    expect(marks.filter(has_text=texts[2])).to_have_class(ACTIVE)
    page.get_by_role("button", name="Copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == "\n".join(texts)


def test_a_disagreement_stands_above_the_summary_and_no_answer_says_so(visit, ask):
    page, sides = visit(), ["Do not drive after sedation.", "Yes, you can drive after sedation."]
    result = ask(page, "Can I drive after sedation?", *sides)
    expect(result.locator(".mb-sides q")).to_have_text(sides)
    expect(result.locator("mark.mb-differs")).to_have_text(sides)
    expect(result.locator(".mb-summary .mb-text").first).to_contain_text("The answers disagree.")
    result = ask(page, "What is the dose of warfarin?", "Take 5 mg of ramipril.", "We open at nine.")
    expect(result.locator(".mb-summary .mb-text")).to_have_text(["The text does not answer this question."])
    expect(result.locator(".mb-nearest")).to_contain_text("ramipril")


def test_the_table_sorts_and_the_methods_show_rouge(page):
    page.get_by_role("button", name="Local ↕").click()
    scores = [float(text) for text in page.locator("#answers-table td:nth-child(5)").all_inner_texts()]
    assert len(scores) > 10 and scores == sorted(scores, reverse=True)
    expect(page.locator("#answers-comparison header")).to_contain_text(["ROUGE-2"])
    page.get_by_role("button", name="Compare methods").click()
    expect(page.locator("#answers-comparison header")).to_contain_text(["ROUGE-2"] * 4)


def test_settings_rerank_without_a_model(page, monkeypatch):
    monkeypatch.setattr(encoders, "load_encoder", None)
    score = page.locator("#answers-table td:nth-child(4)").first
    before = score.inner_text()
    page.get_by_label("number input for Relevance weight w").fill("0.2")
    expect(score).not_to_have_text(before)
    page.get_by_label("number input for Longest summary").first.fill("20")
    expect(page.locator("#answers-result")).to_contain_text(OVER_LENGTH)
    page.get_by_role("radio", name="sentences").first.click()
    expect(page.locator("#answers-result header").first).to_contain_text(re.compile(r"1[2-4] of 17"))


def test_an_emptied_or_impossible_number_and_the_reset_buttons_redraw(page):
    size, table = page.locator("#answers-result header").first, page.locator("#answers-table")
    length, w = (page.get_by_label(f"number input for {name}") for name in ("Longest summary", "Relevance"))
    usual = table.text_content()
    for typed in ("", "-3", "7"):
        w.fill("0.2")
        expect(table).not_to_have_text(usual)
        w.fill(typed)
        expect(page.locator("[data-state]").first).to_have_attribute("data-state", "current")
        expect(size).to_be_visible()
    page.get_by_role("button", name="Reset to default value").last.click()
    expect(table).to_have_text(usual)
    for undo in (length.clear, page.get_by_role("button", name="Reset to default value").first.click):
        length.fill("20")
        expect(page.locator("#answers-result")).to_contain_text(OVER_LENGTH)
        undo()
        expect(page.locator("#answers-result")).not_to_contain_text(OVER_LENGTH)
    expect(page.locator(".toast-body, #answers-result [role=alert]")).to_have_count(0)


def test_a_slider_never_redraws_from_an_answer_that_was_removed(page, hold):
    page.get_by_role("button", name="Remove").nth(1).click()
    expect(page.get_by_text("Out of date.")).to_be_visible()
    page.get_by_label("number input for Longest summary").fill("20")
    assert not hold.started.acquire(timeout=1)
    hold.release(10)
    page.get_by_role("button", name="Summarize").click()
    expect(page.locator("#answers-result .mb-sources article")).to_have_count(2)
    expect(page.locator("#answers-result")).to_contain_text(OVER_LENGTH)


def test_answers_are_added_and_removed(page):
    third = page.get_by_label("Answer 3", exact=True).input_value()
    page.get_by_role("button", name="Remove").nth(1).click()
    expect(page.get_by_label("Answer 2", exact=True)).to_have_value(third)
    expect(page.get_by_label("Answer 3", exact=True)).to_be_hidden()
    page.get_by_role("button", name="Add an answer").click()
    expect(page.get_by_label("Answer 3", exact=True)).to_have_value("")


def test_bad_input_replaces_the_result_and_stays_in_its_box(page, ask):
    expect(ask(page, "What helps?", "12345").get_by_role("alert")).to_have_text("Answer 1 has no words.")
    expect(page.get_by_label("Answer 1", exact=True)).to_have_value("12345")
    expect(page.locator("#answers-table")).to_be_hidden()


def test_a_missing_model_is_named_on_the_page(visit, ask, monkeypatch, tmp_path):
    monkeypatch.setenv("MEDBRIEF_ANSWERS_LOCAL", str(tmp_path))
    expect(ask(visit(), "What helps?", "Rest.").get_by_role("alert")).to_contain_text(
        "MEDBRIEF_ANSWERS_LOCAL"
    )


def test_pasted_markup_stays_text(visit, ask):
    page = visit()
    text = "Rest <img src=x onerror=window.hit=1> <svg onload=window.hit=1> ${window.hit=1} {{value}}"
    text += " ![a](x) @children <a href='x'>link</a>"
    result = ask(page, text, text)
    expect(result.locator(".mb-text")).to_have_text(text)
    expect(result.locator(".mb-subject")).to_have_text(text)
    expect(page.locator("#answers-table td").nth(2)).to_have_text(text)
    page.locator("#answers-relevance .nsewdrag").first.hover()
    expect(page.locator("#answers-relevance .hoverlayer")).to_contain_text("href='x'>link</a>")

    # An exported page is summarized as the text that it shows, and its source is shown as pasted.
    exported = (
        "Rest <script>window.hit=1</script> and **ice** &amp; <b>heat</b> <img src=x onerror=window.hit=1>"
    )
    result = ask(page, text, exported)
    expect(result.locator(".mb-text")).to_have_text("Rest and ice & heat")
    expect(result.locator(".mb-sources p")).to_have_text(exported)
    assert page.evaluate("window.hit") is None
    assert page.locator("img[src=x], a[href=x], svg[onload]").count() == 0


def test_300_sentences_fit_a_phone(visit, ask):
    page = visit(viewport={"width": 390, "height": 844}, color_scheme="dark")
    ask(page, "What helps?", " ".join(f"Step {number} helps." for number in range(300)))
    expect(page.locator("#answers-graph .scatterlayer .point")).to_have_count(300)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_endpoint_gives_what_python_gives(client):
    case = ("What helps?", ["Rest helps. We open at nine.", "Ice helps."])
    assert client.predict(*case, api_name="/answers") == summarize_answers(*case).to_dict()
    with pytest.raises(AppError, match="question is empty"):
        client.predict("", ["Rest."], api_name="/answers")


def test_the_ensemble_shows_what_each_member_gave(page):
    page.get_by_role("radio", name="The paper's ensemble").click()
    members = ["Local", "Reverse", "Context", "Roberta", "Markov"]
    expect(page.locator("#answers-table th")).to_contain_text(members)


def test_a_result_downloads_as_one_page_that_works_offline(visit, browser, tmp_path):
    page = visit()
    page.get_by_role("button", name="Sprained ankle").click()
    expect(page.locator(".js-plotly-plot .point").first).to_be_visible()
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    download.value.save_as(tmp_path / "result.html")
    saved = browser.new_page(offline=True)
    saved.goto((tmp_path / "result.html").as_uri())
    expect(saved.locator("svg.js-plotly-plot")).to_have_count(3)
    targets = set(re.findall(r"url\((.*?)\)", saved.locator("body").inner_html()))
    assert targets and all(saved.locator(f"[id='{target.removeprefix('#')}']").count() for target in targets)
    saved.locator(".mb-summary li").first.hover()
    expect(saved.locator("mark.mb-active")).to_have_text(saved.locator(".mb-text").first.inner_text())
    saved.close()
