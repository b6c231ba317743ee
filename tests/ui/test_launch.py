import httpx
import pytest
from playwright.sync_api import expect

from summarizers import InputError
from summarizers.ui.launch import launch


def test_serving_beyond_loopback_takes_a_login():
    with pytest.raises(InputError, match="MEDBRIEF_PASSWORD"):
        launch("0.0.0.0")


@pytest.mark.parametrize(("given", "missing"), [("USER", "PASSWORD"), ("PASSWORD", "USER")])
def test_half_a_login_is_refused(free_port, monkeypatch, given, missing):
    monkeypatch.setenv(f"MEDBRIEF_{given}", "clinic")
    with pytest.raises(InputError, match=f"Set MEDBRIEF_{missing} too"):
        launch(port=free_port())


def test_a_port_that_is_in_use_or_impossible_gets_advice(app):
    with pytest.raises(InputError, match=f"Port {app.server_port} is in use. Choose another with --port"):
        launch(port=app.server_port)
    with pytest.raises(InputError, match="Check --host and --port"):
        launch(port=70_000)


def test_a_login_guards_the_endpoints_and_signs_out_one_browser(app, browser, free_port, monkeypatch):
    assert "Sign out" not in str(app.get_config_file())
    monkeypatch.setenv("MEDBRIEF_USER", "user")
    monkeypatch.setenv("MEDBRIEF_PASSWORD", "password")
    guarded, page = launch(port=free_port()), browser.new_page()
    url = guarded.local_url
    try:
        assert httpx.post(f"{url}gradio_api/call/answers", json={"data": []}).status_code == 401
        colleague = httpx.post(f"{url}login", data={"username": "user", "password": "password"}).cookies
        page.goto(url)
        page.get_by_label("username").fill("user")
        page.get_by_label("password").fill("password")
        page.get_by_role("button", name="Login").click()
        page.get_by_role("link", name="Sign out").click()
        expect(page.get_by_role("button", name="Login")).to_be_visible()
        assert page.request.get(f"{url}config").status == 401
        assert httpx.get(f"{url}config", cookies=colleague).status_code == 200
    finally:
        page.close()
        guarded.close()
