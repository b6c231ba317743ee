import os
import shutil
import socket

import pytest
from gradio_client import Client
from playwright.sync_api import expect, sync_playwright

from summarizers.ui.launch import launch

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def free_port():
    def free_port():
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            return probe.getsockname()[1]

    return free_port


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

    def visit(tab=None, **options):
        contexts.append(browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        own = (app.local_url, "data:", "blob:", "file:")
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(app.local_url)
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
