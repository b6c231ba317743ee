"""The check of a summary, and the host's server as the writer."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from summarizers.results import Alert, CheckedDraft, DraftStatement, Span
from summarizers.ui.check_view import check_view
from summarizers.ui.launch import launch


def test_an_alert_lights_both_places_and_a_changed_draft_puts_the_check_out_of_date(form, task):
    tab = form(task)
    tab.box.fill(tab.text.format("ankle"))
    tab.check_draft(tab.text.format("ankle").replace("left", "right"))
    tab.check.locator(".mb-alerts li").first.hover()
    expect(tab.check.locator(".mb-draft mark.mb-active")).to_contain_text(["right"])
    expect(tab.check.locator(".mb-sources mark.mb-active")).to_contain_text(["left"])
    expect(tab.check.locator(".mb-draft i")).to_have_text("Differs")

    tab.field("Summary to check").fill(tab.text.format("ankle"))
    expect(tab.check).to_have_attribute("inert", "")
    tab.expect_current("ankle")
    tab.button("Check it").click()
    expect(tab.check).to_contain_text("No difference was found in 1 statement.")
    tab.check.locator(".mb-draft li").hover()
    expect(tab.check.locator(".mb-sources mark.mb-active")).to_contain_text(["ankle"])


def test_a_bad_draft_is_refused_and_the_summary_stays(form):
    tab = form("report")
    tab.show("ankle")
    tab.check_draft("12345")
    expect(tab.check.get_by_role("alert")).to_have_text("The draft has no words.")
    tab.expect_current("ankle")


def test_a_draft_does_not_hide_the_check_of_a_reports_own_impression(form):
    tab = form("report")
    tab.box.fill("FINDINGS: Left pneumothorax.\nIMPRESSION: Right pneumothorax.")
    tab.check_draft("Left pneumothorax.")
    expect(tab.check.locator("summary")).to_contain_text(["No difference", "from the source"])
    tab.check.locator(".mb-draft li").first.hover()
    expect(tab.check.locator(".mb-check").last.locator(".mb-active")).to_have_count(0)


_TEXTS = st.text("ab <>&$`{}😀", min_size=1, max_size=8).filter(str.strip)


@given(_TEXTS, st.lists(st.tuples(_TEXTS, st.sampled_from(["agrees", "differs", "not checked"])), max_size=4))
def test_a_check_shows_its_text_as_text_and_is_clear_only_if_every_statement_agrees(source, parts):
    text, statements, whole = "", [], Span(0, 0, len(source))
    for part, verdict in parts:
        sources = () if verdict == "not checked" else (whole,)
        statements.append(DraftStatement(1, len(text), len(text + part), part, sources, verdict))
        text += part
    differing = [own for own in statements if own.verdict == "differs"]
    alerts = tuple(Alert("side", own.text, (Span(1, own.start, own.end), whole)) for own in differing)
    draft = CheckedDraft(text, 1, tuple(statements))
    view = BeautifulSoup(check_view(draft, alerts, [source], [""]), "html.parser")

    def texts(selector):
        return [node.get_text() for node in view.select(selector)]

    assert texts(".mb-sources p") == [source]
    assert texts(".mb-draft span") == [own.text for own in statements]
    assert texts(".mb-draft i") == [own.verdict.capitalize() for own in statements]
    assert texts(".mb-alerts li") == texts(".mb-draft mark") == [own.text for own in differing]
    verdicts, (overall,) = {own.verdict for own in statements}, texts(".mb-verdict")
    assert ("No difference" in overall) == (verdicts == {"agrees"})
    assert ("not checked" in overall) == ("not checked" in verdicts)


class Writer(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.received.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
        choice = {"index": 0, "finish_reason": "stop", "message": {"content": self.server.reply}}
        self.send_response(self.server.status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [choice]}).encode())

    def log_message(self, *args):
        pass


@pytest.fixture(scope="module")
def served(free_port):
    """A stand-in for the host's server, and a page that knows of it."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Writer) as writer, pytest.MonkeyPatch.context() as patch:
        threading.Thread(target=writer.serve_forever, daemon=True).start()
        writer.address = f"127.0.0.1:{writer.server_port}"
        patch.setenv("MEDBRIEF_SERVER_URL", f"http://{writer.address}/v1")
        patch.setenv("MEDBRIEF_SERVER_MODEL", "stand-in")
        page = launch(port=free_port())
        yield writer, page.local_url
        page.close()
        writer.shutdown()


def test_no_server_is_offered_unless_the_host_has_set_one(app):
    assert "The language model" not in str(app.get_config_file())


def test_the_server_is_named_and_gets_a_text_only_when_send_is_pressed(form, task, served):
    writer, url = served
    tab = form(task, url=url)
    writer.received, writer.reply, writer.status = [], tab.text.format("ankle"), 200
    tab.show("ankle")
    tab.tab.get_by_role("radio", name=f"The language model at {writer.address}").click()
    expect(tab.status.get_by_text("Out of date.")).to_be_visible()
    tab.check_draft(writer.reply)
    expect(tab.result.get_by_role("alert")).to_contain_text("press “Send to")
    expect(tab.check).to_contain_text("No difference")
    assert writer.received == []

    tab.button(f"Send to {writer.address}").click()
    expect(tab.result).to_contain_text(f"Written by stand-in at {writer.address}")
    tab.expect_current("ankle")
    if task in ("answers", "passage"):
        tab.button("Compare methods").click()
        expect(tab.comparison.locator("section").nth(2)).to_be_visible()
        tab.tab.get_by_role("spinbutton").first.fill("50")
        expect(tab.status.get_by_text("Out of date.")).to_be_visible()
    assert len(writer.received) == 1 and "left ankle" in writer.received[0]

    writer.status = 401
    tab.box.fill(tab.text.format("knee"))
    tab.button("Send to").click()
    expect(tab.result.get_by_role("alert")).to_contain_text("status 401")
    tab.button("New case").click()
    expect(tab.submit).to_be_visible()
