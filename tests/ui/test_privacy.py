import gc
import hashlib

import httpx
import pytest
from gradio_client.exceptions import AppError
from playwright.sync_api import expect

from summarizers.ui import endpoints, privacy
from summarizers.ui.launch import MAX_REQUEST_BYTES
from summarizers.ui.page import build_page
from tests.ui.waiting import eventually


@pytest.fixture
def secret(request):
    """Each test's own, and the same in every run."""
    return hashlib.sha256(request.node.name.encode()).hexdigest()[:32]


def reachable(app, secret):
    """Whether the server's objects lead to any text that holds `secret`."""
    seen, waiting = set(), [app.state_holder.__dict__, app._queue.__dict__, app.app.__dict__]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            if secret in item and item is not secret:
                return True
        elif id(item) not in seen and not callable(item) and type(item).__name__ not in ("module", "frame"):
            seen.add(id(item))
            waiting.extend(gc.get_referents(item))
    return False


def test_a_visit_leaves_nothing_behind(app, visit, ask, secret, gradio_folder, capfd, caplog):
    page = visit()
    expect(ask(page, "What helps?", f"Rest helps {secret}.")).to_contain_text(secret)
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
    assert reachable(app, secret)
    stored = page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert secret not in stored + str(page.context.storage_state(indexed_db=True))
    box = page.get_by_label("Answer 1", exact=True)
    assert (box.get_attribute("spellcheck"), box.get_attribute("autocomplete")) == ("false", "off")

    page.close()
    eventually(lambda: not reachable(app, secret))
    assert secret not in "".join(capfd.readouterr()) + caplog.text
    assert not [path for path in gradio_folder.rglob("*") if path.is_file()]


def test_a_new_case_drops_the_last_from_the_server(app, form, secret):
    tab = form("passage")
    tab.show(secret)
    assert reachable(app, secret)
    tab.button("New case").click()
    expect(tab.sources).to_have_count(0)
    eventually(lambda: not reachable(app, secret))


def test_an_uncollected_http_result_is_swept(app, secret, monkeypatch):
    httpx.post(f"{app.local_url}gradio_api/call/answers", json={"data": ["Why?", [f"Rest {secret}."]]})
    assert reachable(app, secret)
    monkeypatch.setattr(privacy, "GRACE_SECONDS", 0)
    eventually(lambda: not reachable(app, secret))


def test_two_visitors_see_only_their_own_text(visit, ask):
    pages = {"alpha": visit(), "omega": visit()}
    for word, page in pages.items():
        ask(page, "What helps?", f"Rest helps {word}.")
    for word, page in pages.items():
        expect(page.locator(".mb-text")).to_have_text(f"Rest helps {word}.")
        page.get_by_role("radio", name="Lead baseline").first.click()
        expect(page.locator("#answers-table td").nth(2)).to_have_text(f"Rest helps {word}.")
    assert "omega" not in pages["alpha"].inner_text("body")


def test_a_crash_is_logged_without_its_text(client, secret, monkeypatch, capfd, caplog):
    monkeypatch.setattr(endpoints, "summarize_answers", lambda question, answers: int(question))
    with pytest.raises(AppError, match="request failed"):
        client.predict(f"x{secret}", [], api_name="/answers")
    log = "".join(capfd.readouterr()) + caplog.text
    assert "ValueError" in log and secret not in log


@pytest.mark.parametrize("route", ["deep_link?session_hash=a", "upload", "file=app.py"])
def test_routes_that_touch_the_disk_are_closed(app, route):
    for method in ("GET", "POST"):
        assert httpx.request(method, f"{app.local_url}gradio_api/{route}").status_code == 404


def test_the_defaults_are_private_and_bounded(app):
    assert app.server_name == "127.0.0.1"
    assert not app.analytics_enabled and not app.share and app._queue.max_size
    assert "default-src 'self'" in httpx.get(app.local_url).headers["Content-Security-Policy"]
    oversized = httpx.post(f"{app.local_url}gradio_api/call/answers", content=b" " * (MAX_REQUEST_BYTES + 1))
    assert oversized.status_code == 413


def test_a_space_asks_for_de_identified_text(monkeypatch):
    assert "de-identify" not in str(build_page().get_config_file())
    monkeypatch.setenv("SPACE_ID", "someone/medbrief")
    assert "de-identify" in str(build_page().get_config_file())
