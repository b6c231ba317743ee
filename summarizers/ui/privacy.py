"""Undoes the Gradio defaults that would keep or log a visitor's text.

This reaches into Gradio's internals, which tests/ui/test_privacy.py pins.
"""

import asyncio
import logging
import time
import traceback
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import gradio as gr
from starlette.datastructures import MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from summarizers import MedBriefError
from summarizers.ui.markup import escape

# How long text outlives its request when no page is open, so that an HTTP client can fetch its result.
GRACE_SECONDS = 60.0

# These write to disk, or serve or fetch files. The page needs none of them.
_CLOSED_ROUTES = tuple(
    f"/gradio_api/{name}" for name in ("deep_link", "upload", "file", "proxy", "process_recording")
)
_OWN_ORIGIN_ONLY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'self'"


class PrivateBlocks(gr.Blocks):
    """Blocks that forget a visitor who has left, and log failures without their text."""

    def __init__(self, title: str) -> None:
        super().__init__(title=title, analytics_enabled=False, fill_width=True)
        self._present: set[str | None] = set()
        self._idle_since: dict[str, float] = {}
        with self:
            self.load(self.arrive, api_visibility="private", show_progress="hidden", queue=False)
            self.unload(self._leave)

    def get_config_file(self) -> Any:
        """The server learns that a visitor has left when the heartbeat closes. `connection.js` opens it."""
        return {**super().get_config_file(), "connect_heartbeat": False}

    async def process_api(
        self, block_fn: Any, inputs: list[Any], *args: Any, **kwargs: Any
    ) -> dict[str, Any]:
        # An HTTP caller may leave the last arguments out. Gradio would refuse that.
        inputs = [*inputs, *[None] * (len(block_fn.inputs) - len(inputs))]
        try:
            return await super().process_api(block_fn, inputs, *args, **kwargs)
        except MedBriefError as error:
            raise gr.Error(escape(str(error)), print_exception=False) from None
        except gr.Error as error:
            # Gradio's own checks quote the value that they refuse.
            raise gr.Error(escape(error.message), print_exception=False) from None
        except Exception as error:
            # Any message may quote the input, so the log gets only the kind and the place.
            place = "".join(traceback.format_tb(error.__traceback__))
            logging.getLogger(__name__).error("%s at\n%s", type(error).__name__, place)
            raise gr.Error(
                "The request failed. The server's log says where.", print_exception=False
            ) from None

    @asynccontextmanager
    async def sweeping(self, app: object) -> AsyncIterator[None]:
        """The server's lifespan. HTTP clients never say that they have left, so they are swept up."""

        async def sweep_forever() -> None:
            while True:
                await asyncio.sleep(1)
                self._sweep()

        task = asyncio.create_task(sweep_forever())
        yield
        task.cancel()

    def arrive(self, request: gr.Request) -> None:
        self._present.add(request.session_hash)

    async def _leave(self, request: gr.Request) -> None:
        self._present.discard(request.session_hash)
        self._forget(request.session_hash or "")

    def _sweep(self) -> None:
        busy = {event.session_hash for event in self._queue.event_ids_to_events.values()}
        known = {*self.state_holder.session_data, *self._queue.pending_messages_per_session}
        now = time.monotonic()
        self._idle_since = {
            visitor: self._idle_since.get(visitor, now) for visitor in known - busy - self._present
        }
        for visitor, since in self._idle_since.items():
            if now - since > GRACE_SECONDS:
                self._forget(visitor)

    def _forget(self, visitor: str) -> None:
        with self.state_holder.lock:
            self.state_holder.session_data.pop(visitor, None)
            self.state_holder.time_last_used.pop(visitor, None)
        self._queue.pending_messages_per_session.pop(visitor, None)
        self._queue.pending_event_ids_session.pop(visitor, None)


class PrivateRoutes:
    """ASGI middleware: closes the file routes, and has the browser refuse third parties and caching."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _OWN_ORIGIN_ONLY
                if "/gradio_api/" in scope["path"]:
                    headers["Cache-Control"] = "no-store"
            await send(message)

        closed = scope["type"] == "http" and any(route in scope["path"] for route in _CLOSED_ROUTES)
        app = PlainTextResponse("Not Found", status_code=404) if closed else self.app
        await app(scope, receive, send_with_headers)
