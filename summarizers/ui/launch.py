"""Starts the server with private settings."""

import errno
import ipaddress
import os
import socket
from pathlib import Path

from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from summarizers import InputError
from summarizers.ui.endpoints import refuse_arguments
from summarizers.ui.markup import static, styles
from summarizers.ui.page import build_page, on_space, theme
from summarizers.ui.privacy import PrivateBlocks, PrivateRoutes

MAX_WAITING_REQUESTS = 64
MAX_VISITORS = 200
# Far above the limit on a case, so that a big paste is refused by the check that explains itself.
MAX_REQUEST_BYTES = 32_000_000


def launch(host: str = "127.0.0.1", port: int = 7860) -> PrivateBlocks:
    """Serves in the background. Settings are spelled out so that no GRADIO_* variable can loosen them."""
    login = _login(host)
    _check_address(host, port)
    page = build_page(has_login=login is not None)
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
        app_kwargs={
            "middleware": middleware,
            "lifespan": page.sweeping,
            "exception_handlers": {TypeError: refuse_arguments},
        },
        theme=theme(),
        head=f"<script>{static('connection.js')}</script>",
        css=styles(),
        favicon_path=Path(__file__).parent / "static" / "logo.svg",
    )
    print(f"MedBrief is running at {page.local_url}", flush=True)
    return page


def _login(host: str) -> tuple[str, str] | None:
    user, password = os.environ.get("MEDBRIEF_USER"), os.environ.get("MEDBRIEF_PASSWORD")
    if user and password:
        return user, password
    if user or password:
        missing = "MEDBRIEF_PASSWORD" if user else "MEDBRIEF_USER"
        raise InputError(f"Only half of the login is set. Set {missing} too, or neither for no login.")
    if _is_loopback(host) or on_space():
        return None
    raise InputError("Serving to other machines takes a login. Set MEDBRIEF_USER and MEDBRIEF_PASSWORD.")


def _check_address(host: str, port: int) -> None:
    """Gradio's own message blames the port whatever went wrong, and names settings that we ignore."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host.strip("[]"), port), family=family).close()
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use. Choose another with --port.") from None
        raise InputError(f"Can't listen on port {port} of {host}. Check --host and --port.") from None


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
