from playwright.sync_api import expect

from summarizers import summarize_question


def test_a_message_gives_its_question_and_copy_carries_the_danger_sign(visit):
    page = visit("Patient message")
    page.get_by_role("button", name="Something else mentioned").click()
    result = page.locator("#question-result")
    expect(result.locator(".mb-question")).to_contain_text("eczema")
    expect(result.locator(".mb-focus").first).to_contain_text("eczema")
    result.get_by_role("button", name="Copy").click()
    copied = page.evaluate("(window.board = navigator.clipboard).readText()")
    assert "By the way I had some chest pain" in copied and "eczema" in copied
    # Browsers have no `navigator.clipboard` on a page that is served over plain HTTP.
    page.evaluate("board.writeText('')")
    page.evaluate("() => { Object.defineProperty(navigator, 'clipboard', {value: undefined}) }")
    result.locator(".mb-copy").click()
    assert page.evaluate("board.readText()") == copied

    page.get_by_role("button", name="Compare methods").click()
    expect(page.locator("#question-comparison header")).to_contain_text(["ROUGE-2"] * 3)


def test_a_carried_question_starts_a_new_case_of_several_answers(form):
    answers = form("answers")
    for part in ("knee", "wrist"):
        answers.show("ankle")
        message = form("question", answers.page)
        message.show(part)
        message.button("Use this question").click()
        expect(answers.field("Question")).to_have_value(message.text.format(part))
        expect(answers.box).to_be_visible()
        expect(answers.box).to_have_value("")
        expect(answers.tab).not_to_contain_text("left ankle")


def test_markup_stays_text_on_the_page_and_in_the_download(visit, browser, tmp_path):
    text = "Is <img src=x onerror=alert(1)> </script>${1+1} a rash?"
    page = visit("Patient message")
    page.get_by_label("Message", exact=True).fill(text)
    page.get_by_role("button", name="Find the question").click()
    expect(page.locator("#question-result .mb-sources")).to_have_text(text)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    download.value.save_as(tmp_path / "result.html")
    page.goto((tmp_path / "result.html").as_uri())
    expect(page.locator(".mb-sources")).to_have_text(text)
    expect(page.locator("img")).to_have_count(0)


def test_the_endpoint_gives_what_the_function_gives(client):
    message = "I have had gout for years and nothing works. What foods should I avoid?"
    assert client.predict(message, api_name="/question") == summarize_question(message).to_dict()
