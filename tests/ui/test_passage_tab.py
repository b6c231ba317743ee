import re

from playwright.sync_api import expect

from summarizers import summarize_passage


def test_clicking_a_sentence_shows_its_heatmap(visit):
    page = visit("One long answer")
    page.get_by_role("button", name="Leaflet: a missed dose").click()
    expect(page.locator("#passage-result .mb-summary")).to_contain_text("skip it")
    expect(page.locator("#passage-sentences .hm image")).to_be_visible()
    expect(page.locator("#passage-comparison header").last).to_contain_text("ROUGE-2")
    page.locator("#passage-picker").get_by_role("button", name="Swallow the tablets").click()
    expect(page.locator("#passage-words .xtick").filter(has_text=re.compile(r"\w"))).to_have_text(
        ["Swallow", "the", "tablets", "whole", "with", "water"]
    )
    expect(page.locator("#passage-words .gtitle")).to_have_text("Sentence 5")


def test_the_endpoint_gives_what_python_gives(client):
    case = ("What helps?", "Rest helps. We open at nine.")
    assert client.predict(*case, api_name="/passage") == summarize_passage(*case).to_dict()
