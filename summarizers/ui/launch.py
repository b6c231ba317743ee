"""Starts the server with private settings."""

import ipaddress
import os
from pathlib import Path

from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from summarizers.errors import InputError
from summarizers.ui.markup import styles
from summarizers.ui.page import build_page, on_space, theme
from summarizers.ui.privacy import PrivateBlocks, PrivateRoutes

MAX_WAITING_REQUESTS = 64
MAX_VISITORS = 200
# Far above the limit on a case, so that a big paste is refused by the check that explains itself.
MAX_REQUEST_BYTES = 32_000_000


def launch(host: str = "127.0.0.1", port: int = 7860) -> PrivateBlocks:
    """Serves in the background. Settings are spelled out so that no GRADIO_* variable can loosen them."""
    login = _login(host)
    page = build_page()
    page.queue(max_size=MAX_WAITING_REQUESTS)
    middleware = [
        Middleware(PrivateRoutes),
        Middleware(RequestBodyLimitMiddleware, max_body_size=MAX_REQUEST_BYTES),
    ]
    page.launch(
        server_name=host,
        server_port=port,
        auth=login,
        prevent_thread_lock=True,
        quiet=True,
        share=False,
        run_history=False,
        enable_monitoring=False,
        ssr_mode=False,
        mcp_server=False,
        pwa=False,
        state_session_capacity=MAX_VISITORS,
        footer_links=[],
        app_kwargs={"middleware": middleware, "lifespan": page.sweeping},
        theme=theme(),
        css=styles(),
        favicon_path=Path(__file__).parent / "static" / "logo.svg",
    )
    print(f"MedBrief is running at {page.local_url}", flush=True)
    return page


def _login(host: str) -> tuple[str, str] | None:
    user, password = os.environ.get("MEDBRIEF_USER"), os.environ.get("MEDBRIEF_PASSWORD")
    if user and password:
        return user, password
    if _is_loopback(host) or on_space():
        return None
    raise InputError("Serving to other machines takes a login. Set MEDBRIEF_USER and MEDBRIEF_PASSWORD.")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
