"""The page, behind a relay on this machine that can cut its connections."""

import socket
import socketserver
import threading
from contextlib import suppress

import pytest
from playwright.sync_api import expect


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), None)
        self.url, self.port = f"http://127.0.0.1:{self.server_address[1]}/", port
        self.is_up, self.pairs = True, []

    def finish_request(self, near, address):
        if self.is_up:
            far = socket.create_connection(("127.0.0.1", self.port))
            self.pairs.append((near, far))
            threading.Thread(target=self._pass, args=(near, far), daemon=True).start()
            self._pass(far, near)

    def _pass(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                with suppress(OSError):
                    sink.sendall(data)

    def cut(self, *, server_notices):
        self.is_up = False
        for pair in self.pairs:
            for end in pair if server_notices else pair[:1]:
                with suppress(OSError):
                    end.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def relay(app):
    with Relay(app.server_port) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield relay
        relay.cut(server_notices=True)
        relay.shutdown()


@pytest.mark.parametrize("server_notices", [True, False])
def test_a_request_that_is_cut_off_is_made_again_and_nothing_typed_is_lost(form, relay, hold, server_notices):
    tab = form("report", url=relay.url)
    tab.page.evaluate("window.isSamePage = true")
    tab.field("Background").fill("A fall.")
    tab.send("ankle")
    assert hold.started.acquire(timeout=60)
    relay.cut(server_notices=server_notices)
    expect(tab.page.get_by_text("No connection to the server")).to_be_visible()
    expect(tab.status.get_by_text("No result came back")).to_be_visible()
    hold.release(10)
    relay.is_up = True
    tab.expect_current("ankle")
    expect(tab.page.get_by_text("No connection to the server")).to_be_hidden()
    expect(tab.field("Background")).to_have_value("A fall.")
    tab.show("knee")
    assert tab.page.evaluate("window.isSamePage")


def test_the_controls_work_after_the_server_has_forgotten_the_visitor(app, form, relay):
    tab = form("passage", url=relay.url)
    tab.button("Leaflet: a missed dose").click()
    tab.expect_current("dose")
    expect(tab.page.locator("#passage-words .gtitle")).to_be_visible()
    before = set(app._present)
    relay.cut(server_notices=True)
    expect(tab.page.get_by_text("No connection to the server")).to_be_visible()
    tab.field("Reference summary").fill("Skip it.")
    expect(tab.status.get_by_text("No result came back")).to_be_visible()
    relay.is_up = True
    tab.expect_current("dose")
    tab.button("Swallow the tablets").click()
    expect(tab.page.locator("#passage-words .gtitle")).to_have_text("Sentence 5")
    # Or the files of the Batch tab would be swept up as an HTTP client's.
    assert app._present - before
