"""Does a job on the page, in Chromium. The time runs from the first upload or press to the drawn result."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from playwright.sync_api import FilePayload, Locator, Page, sync_playwright

from summarizers.batch import Source
from summarizers.errors import InputError
from summarizers.tasks import TASKS
from training.benchmark.interfaces import Timer, served
from training.benchmark.jobs import Job
from training.benchmark.product import timed

_PATIENCE_MS = 300_000
_DRAWN = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


@contextmanager
def through_page() -> Iterator[Timer]:
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not chromium:
        raise InputError("Timing the page needs Chromium or Chrome.")
    with served() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )
        page = browser.new_page()
        page.set_default_timeout(_PATIENCE_MS)
        page.goto(url)
        yield partial(_run, page)


def _run(page: Page, job: Job) -> float:
    page.get_by_role("tab", name="Batch" if job.table else TASKS[job.task].title).click()
    tab = page.locator(f"[role=tabpanel]:has(#{'batch-run' if job.table else f'{job.task}-status'})")
    if job.table:
        _choose_methods(tab, job)
        return timed(_run_batch, tab, job.table)[0]
    _fill(tab, job)
    return timed(_submit, tab, job)[0]


def _fill(tab: Locator, job: Job) -> None:
    tab.get_by_role("button", name="New case").click()
    _wait(tab, "tab.dataset.state === 'empty'")
    for name, value in job.fields.items():
        if name == "draft":
            _unfold(tab, "Check a summary", tab.get_by_label("Summary to check")).fill(value)
        elif name == "answers":
            for number, answer in enumerate(value, 1):
                tab.get_by_label(f"Answer {number}", exact=True).fill(answer)
        elif name == "question":
            tab.get_by_role("textbox").first.fill(value)
        else:
            tab.get_by_label(name.title(), exact=True).fill(value)
    tab.page.evaluate(_DRAWN)


def _submit(tab: Locator, job: Job) -> None:
    if job.file:
        tab.locator(f"#{job.task}-document input").set_input_files(_payload(job.file))
        _wait(tab, "tab.querySelector('.mb-case-text textarea').value")
    tab.locator(".mb-submit button").first.dispatch_event("click")
    _wait(tab, "tab.dataset.state === 'current'")
    if not tab.locator(f"#{job.task}-result .mb-sources").count():
        raise InputError(f"The page gave no result for {job.task}.")
    # The other tabs explain every result.
    if job.explain and (button := tab.locator("[data-wish=explain]")).count():
        button.dispatch_event("click")
        _wait(tab, "tab.dataset.state === 'current' && !tab.querySelector('[data-wish=explain]')")
    tab.page.evaluate(_DRAWN)


def _choose_methods(tab: Locator, job: Job) -> None:
    default = TASKS[job.task].methods.default
    tab.get_by_role("radio", name=TASKS[job.task].title).click()
    _unfold(tab, "Methods and MEDIQA files", tab.locator("#batch-references"))
    tab.get_by_role("checkbox", name=default, exact=True).wait_for()
    for box in tab.get_by_role("checkbox").all():
        box.set_checked(box.get_attribute("name") in job.compare)


def _run_batch(tab: Locator, table: Source) -> None:
    tab.locator("#batch-cases input").set_input_files(_payload(table))
    _wait(tab, f"tab.querySelector('#batch-cases').innerText.includes('{table.name}')")
    _wait(tab, "!tab.querySelector('[data-run]')")
    tab.locator(f"#batch-kind input[value={table.kind}]").dispatch_event("click")
    tab.locator("#batch-run").dispatch_event("click")
    _wait(tab, f"tab.querySelector('#batch-run-view').innerText.includes('Download .{table.kind}')")
    with tab.page.expect_download():
        tab.get_by_role("button", name=f"Download .{table.kind}").first.dispatch_event("click")


def _unfold(tab: Locator, title: str, inside: Locator) -> Locator:
    if not inside.is_visible():
        tab.get_by_role("button", name=title).click()
    return inside


def _wait(tab: Locator, condition: str) -> None:
    """Playwright's own waits look less and less often, and would add up to half a second."""
    tab.page.wait_for_function(f"(tab) => {condition}", arg=tab.element_handle(), polling=20)


def _payload(file: Source) -> FilePayload:
    return {"name": file.name, "mimeType": "application/octet-stream", "buffer": file.data}
