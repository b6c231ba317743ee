"""A result belongs to the exact input that made it, on every tab."""

import pytest
from playwright.sync_api import expect

from summarizers.methods import Methods
from summarizers.tasks import TASKS

PHONE = {"width": 360, "height": 740}
# Notes any moment at which a result with this word can be seen.
WATCH = """([result, word]) => new MutationObserver(() => {
  window.wasSeen ||= result.checkVisibility() && result.textContent.includes(word);
}).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true })"""


def test_the_last_submit_wins_and_the_first_is_never_seen(form, task, hold):
    tab = form(task)
    tab.send("ankle")
    assert hold.started.acquire(timeout=60)
    tab.send("knee")
    tab.send("wrist")
    tab.page.evaluate(WATCH, [tab.result.element_handle(), "ankle"])
    hold.release(2)
    tab.expect_current("wrist")
    assert not tab.page.evaluate("window.wasSeen")


def test_a_changed_input_puts_the_result_out_of_date_and_a_new_case_clears_all(form, task):
    tab = form(task)
    tab.show("ankle")
    tab.box.press("x")
    expect(tab.status.get_by_text("Out of date.")).to_be_visible()
    expect(tab.copy).to_be_hidden()
    expect(tab.result).to_have_attribute("inert", "")
    tab.box.press("Backspace")
    tab.expect_current("ankle")

    tab.check_draft("The right ankle.")
    expect(tab.check).to_contain_text("The right ankle.")
    tab.button("New case").click()
    expect(tab.tab).not_to_contain_text("left ankle")
    expect(tab.status.locator(".mb-placeholder")).to_be_visible()
    assert not any(box.input_value() for box in tab.tab.locator("textarea").all())


def test_a_result_that_arrives_after_its_text_was_replaced_is_not_shown(form, hold):
    tab = form("report")
    tab.send("ankle")
    assert hold.started.acquire(timeout=60)
    tab.box.fill("Right pneumothorax.")
    hold.release()
    expect(tab.sources).to_contain_text("ankle")
    expect(tab.status.get_by_text("Out of date.")).to_be_visible()
    expect(tab.result).to_be_hidden()


def test_background_and_draft_go_with_their_case_and_can_be_put_back(form, tmp_path):
    tab = form("report")
    background = tab.field("Background")
    background.fill("A fall.")
    tab.show("ankle")
    tab.check_draft("Broken ankle.")
    tab.box.fill("Right pneumothorax.")
    expect(background).to_have_value("")
    expect(tab.field("Summary to check")).to_have_value("")
    tab.button("Put back").click()
    expect(background).to_have_value("A fall.")

    # What is typed for the next case, before its text, stays.
    tab.show("knee")
    background.fill("A twist.")
    tab.show("wrist")
    expect(background).to_have_value("A twist.")

    (tmp_path / "next.txt").write_text("Left effusion.")
    tab.tab.locator("input[type=file]").set_input_files(tmp_path / "next.txt")
    expect(background).to_have_value("")
    expect(tab.result).to_be_hidden()
    tab.box.fill("Right effusion.")
    expect(tab.tab).not_to_contain_text("next.txt")


def test_an_examples_reference_goes_and_a_pasted_one_gives_rouge_at_once(form):
    tab = form("passage")
    tab.button("Trial abstract").click()
    expect(tab.comparison).to_contain_text("ROUGE-2")
    tab.field("Your question").fill("What helps?")
    tab.show("ankle")
    expect(tab.field("Reference summary")).to_have_value("")
    expect(tab.comparison).not_to_contain_text("ROUGE-2")
    tab.copy.click()
    tab.field("Reference summary").press("ControlOrMeta+v")
    expect(tab.comparison).to_contain_text("ROUGE-2 100.0")


@pytest.mark.parametrize("task", ["answers", "passage", "question"])
def test_other_methods_run_only_for_the_case_whose_comparison_is_opened(form, task, monkeypatch):
    ran, run = [], Methods.run
    monkeypatch.setattr(Methods, "run", lambda *given: ran.append(given[2].method) or run(*given))
    tab, default = form(task), TASKS[task].methods.default
    tab.show("ankle")
    assert ran == [default]
    tab.button("Compare methods").click()
    expect(tab.comparison.locator("section").nth(2)).to_be_visible()
    assert len(set(ran)) == len(ran) > 2 and "server" not in ran
    ran.clear()
    tab.show("knee")
    assert ran == [default]


def test_a_phone_shows_every_tab_and_brings_the_result_into_view(visit, form):
    page = visit(viewport=PHONE)
    for name in [*(task.title for task in TASKS.values()), "Batch"]:
        expect(page.get_by_role("tab", name=name)).to_be_in_viewport(ratio=1)
    for task in TASKS:
        tab = form(task, page)
        tab.show("ankle")
        expect(tab.result.locator(".mb-text").first).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        # Pointing at a source whose statement is in no scrolling pane must raise no script error.
        tab.sources.locator("mark").first.hover()
        expect(tab.result.locator("li.mb-active").first).to_be_attached()
