from playwright.sync_api import expect

from summarizers import summarize_report

TAB = "Radiology report"


def write(page, report):
    page.get_by_label("Report", exact=True).fill(report)
    page.get_by_role("button", name="Write the impression").click()
    return page.locator("#report-result")


def copied(page):
    page.locator("#report-result .mb-copy").click()
    return page.evaluate("navigator.clipboard.readText()")


def test_the_impression_is_linked_editable_and_copied_as_edited(visit):
    page = visit(TAB)
    page.get_by_role("button", name="Chest X-ray").click()
    first = page.locator(".mb-impression li").first
    expect(first).to_contain_text("1. Small left apical pneumothorax.Critical")
    first.hover()
    expect(page.locator("mark.mb-active.mb-critical")).to_contain_text("pneumothorax")
    first.get_by_role("textbox").fill("Edited.")
    assert copied(page) == "1. Edited.\n2. 9 mm nodule in the right upper lobe. Chest CT is recommended."

    expect(page.locator("#report-models .mb-columns section")).to_have_count(0)
    page.get_by_role("button", name="Run the writers").click()
    expect(page.locator("#report-models .mb-columns section")).to_have_count(2)
    expect(write(page, "Right pneumothorax.").locator(".mb-text")).to_have_text(["Right pneumothorax."])
    expect(page.locator("#report-models .mb-columns section")).to_have_count(0)


def test_lines_are_added_moved_and_removed_and_the_numbers_follow(visit):
    page = visit(TAB)
    result = write(page, "The lungs are clear. Mild spondylosis.")
    told, left_out = result.locator(".mb-impression li"), result.locator(".mb-left-out li")
    expect(left_out).to_contain_text(["Mild spondylosis."])
    assert copied(page) == "No acute cardiopulmonary abnormality."
    expect(result.locator("mark.mb-unused")).to_have_text("Mild spondylosis.")

    left_out.get_by_role("button", name="Add to the impression").click()
    expect(result.locator("mark.mb-unused")).to_have_count(0)
    expect(result.get_by_text("Left out")).to_be_hidden()
    told.last.get_by_role("button", name="Move up").click()
    assert copied(page) == "1. Mild spondylosis.\n2. No acute cardiopulmonary abnormality."

    told.first.get_by_role("button", name="Remove from the impression").click()
    expect(left_out).to_contain_text(["Mild spondylosis."])
    assert copied(page) == "No acute cardiopulmonary abnormality."


def test_a_wrong_impression_is_audited_and_markup_stays_text(visit):
    page = visit(TAB)
    markup = "<img src=x onerror=window.hit=1> ${window.hit=1}"
    result = write(page, f"FINDINGS: Left pneumothorax {markup}.\nIMPRESSION: Right pneumothorax {markup}.")
    expect(result).to_contain_text(f"Left pneumothorax {markup}.")
    expect(page.locator("#report-check")).to_contain_text(f"Right pneumothorax {markup}.")
    page.locator("#report-check .mb-alerts li").first.hover()
    expect(page.locator("#report-check .mb-sources .mb-active")).to_contain_text(["Left", "Right"])
    page.get_by_role("button", name="Run the writers").click()
    expect(page.locator("#report-models")).to_contain_text("router")
    assert page.evaluate("window.hit") is None and page.locator("img[src=x]").count() == 0
    expect(write(page, "See you at noon for the match.").get_by_role("alert")).to_contain_text(
        "radiology report"
    )


def test_the_endpoint_gives_what_python_gives(client):
    report = "Small left effusion. No pneumothorax."
    assert client.predict(report, api_name="/report") == summarize_report(report).to_dict()
