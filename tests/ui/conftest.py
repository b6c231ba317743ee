import os
import shutil
import threading

import pytest
from gradio_client import Client
from playwright.sync_api import expect, sync_playwright

from summarizers.ui.launch import launch
from summarizers.ui.work import Work

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def gradio_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("gradio")
        patch.setenv("GRADIO_TEMP_DIR", str(folder))
        yield folder


@pytest.fixture(scope="session")
def app(free_port, gradio_folder):
    app = launch(port=free_port())
    yield app
    app.close()


@pytest.fixture
def client(app):
    client = Client(app.local_url, verbose=False, analytics_enabled=False)
    yield client
    client.close()


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium isn't installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.fixture
def visit(app, browser):
    """Opens the page as a new visitor. A script error or a request to another host fails the test."""
    contexts, faults = [], []

    def visit(tab=None, url=app.local_url, **options):
        contexts.append(browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        own = (url, "data:", "blob:", "file:")
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(url)
        expect(page.get_by_role("button", name="Summarize")).to_be_visible()
        if tab:
            page.get_by_role("tab", name=tab).click()
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def ask():
    def ask(page, question, *answers):
        page.get_by_label("Question", exact=True).first.fill(question)
        for number, answer in enumerate(answers, 1):
            page.get_by_label(f"Answer {number}", exact=True).fill(answer)
        page.get_by_role("button", name="Summarize").click()
        return page.locator("#answers-result")

    return ask


class Form:
    """One task's tab, filled so that the result's source holds a given word."""

    TABS = (
        ("answers", "Several answers", "Answer 1", "Summarize", "Rest helps the left {}."),
        ("passage", "One long answer", "Passage", "Find the answer", "Rest helps the left {}."),
        ("question", "Patient message", "Message", "Find the question", "What helps the left {}?"),
        ("report", "Radiology report", "Report", "Write the impression", "Fracture of the left {}."),
    )

    def __init__(self, page, task):
        _, title, label, action, self.text = next(row for row in self.TABS if row[0] == task)
        page.get_by_role("tab", name=title).click()
        self.page, self.tab = page, page.locator(f"[role=tabpanel]:has(#{task}-status)")
        self.box, self.submit = self.field(label), self.button(action)
        self.result, self.check, self.status, self.comparison = (
            page.locator(f"#{task}-{name}") for name in ("result", "check", "status", "comparison")
        )
        self.sources, self.copy = self.result.locator(".mb-sources"), self.result.locator(".mb-copy")
        if task in ("answers", "passage"):
            self.tab.get_by_role("textbox").first.fill("What helps?")

    def field(self, label):
        return self.tab.get_by_label(label, exact=True)

    def button(self, name):
        return self.tab.get_by_role("button", name=name)

    def send(self, word):
        self.box.fill(self.text.format(word))
        self.submit.click()

    def show(self, word):
        self.send(word)
        self.expect_current(word)

    def expect_current(self, word):
        expect(self.sources).to_contain_text(word)
        expect(self.tab).to_have_attribute("data-state", "current")
        expect(self.copy).to_be_visible()

    def check_draft(self, draft):
        if not self.field("Summary to check").is_visible():
            self.button("Check a summary").click()
        self.field("Summary to check").fill(draft)
        self.button("Check it").click()


@pytest.fixture
def form(visit):
    return lambda task, page=None, **options: Form(page or visit(**options), task)


@pytest.fixture(params=[row[0] for row in Form.TABS])
def task(request):
    return request.param


@pytest.fixture
def hold(monkeypatch):
    """Makes each request of the page wait for a `release`, and counts in `started` those that have begun."""
    turns, result = threading.Semaphore(0), Work.result
    turns.started = threading.Semaphore(0)

    def held(*args, **kwargs):
        turns.started.release()
        assert turns.acquire(timeout=120)
        return result(*args, **kwargs)

    monkeypatch.setattr(Work, "result", held)
    yield turns
    turns.release(100)
