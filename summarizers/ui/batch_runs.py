"""A batch runs in a thread of its own, and the page asks how it stands.

Gradio ends an event, and forgets its visitor, as soon as the connection drops. So a run is no event.
"""

import logging
import secrets
import tempfile
import threading
import time
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from summarizers import InputError, MedBriefError
from summarizers.batch import Case, Journal, Options, Tally, method_names, summarize_batches
from summarizers.tasks import Task

# How long a run is kept for a page that has lost its connection.
RECONNECT_SECONDS = 300.0
# A browser may put a tab that is still connected to sleep.
_ASLEEP_SECONDS = 12 * 3600.0
MAX_UNFINISHED_RUNS = 16

_RUNS: dict[str, "BatchRun"] = {}
# Runs take turns, and single requests get theirs between two batches of cases.
_LANE = threading.Lock()
_LOOK_SECONDS = 0.2


@dataclass(eq=False)
class BatchRun:
    """Only its page knows its `token`. The journal's file has no name, and goes with the run."""

    task: Task
    cases: Sequence[Case]
    options: Options
    title: str
    visitor: str | None
    token: str = field(default_factory=lambda: secrets.token_hex(16))
    journal: Journal = field(default_factory=lambda: Journal(tempfile.TemporaryFile()))  # noqa: SIM115
    lock: threading.Lock = field(default_factory=threading.Lock)
    is_running: bool = False
    is_over: bool = False
    failure: str = ""
    _is_paused: bool = False
    _was_lost: bool = False
    _last_heard: float = field(default_factory=time.monotonic)

    @property
    def methods(self) -> list[str]:
        return method_names(self.task, self.cases, self.options)

    @cached_property
    def tally(self) -> Tally:
        """Of a run that is over. It is kept, since its intervals take seconds."""
        tally = Tally(self.methods)
        with self.lock:
            tally.add(self.journal)
        return tally

    def start(self) -> None:
        if sum(not run.is_over for run in list(_RUNS.values())) >= MAX_UNFINISHED_RUNS:
            raise InputError("Too many batches are waiting. Try again later.")
        _RUNS[self.token] = self
        for job in (self._work, self._expire):
            threading.Thread(target=job, name="batch", daemon=True).start()

    def cancel(self) -> None:
        """The finished rows stay, and no more are added."""
        with self.lock:
            self.is_over = True

    def discard(self) -> None:
        self.cancel()
        _RUNS.pop(self.token, None)

    def lose_page(self) -> None:
        self._is_paused = self._was_lost = True
        self._last_heard = time.monotonic()

    def hear_from_page(self) -> None:
        self._is_paused, self._last_heard = False, time.monotonic()

    def _expire(self) -> None:
        # Gradio tells only of the first loss, so after it silence is the sign.
        while self.token in _RUNS:
            if time.monotonic() - self._last_heard > (
                RECONNECT_SECONDS if self._was_lost else _ASLEEP_SECONDS
            ):
                self.discard()
            time.sleep(_LOOK_SECONDS)

    def _work(self) -> None:
        while not self.is_over:
            if self._is_paused:
                time.sleep(_LOOK_SECONDS)
            elif _LANE.acquire(timeout=_LOOK_SECONDS):
                try:
                    self.is_running = True
                    self._summarize()
                finally:
                    self.is_running = False
                    _LANE.release()

    def _summarize(self) -> None:
        """Until the run is over, or its page is lost."""
        try:
            batches = summarize_batches(self.task, self.cases, self.options, self.journal.count)
            while not (self.is_over or self._is_paused):
                records = next(batches)
                with self.lock:
                    if not self.is_over:
                        self.journal.add(records)
                        self.is_over = self.journal.count == len(self.cases)
        except Exception as error:  # the page must hear of any failure, or it would wait for ever
            self.failure = described(error)
            self.cancel()


def find_run(token: object) -> BatchRun | None:
    return _RUNS.get(token) if isinstance(token, str) else None


def runs_of(visitor: str | None) -> list[BatchRun]:
    return [run for run in list(_RUNS.values()) if run.visitor == visitor]


def described(error: Exception) -> str:
    """For the page. Any message but ours may quote the input, so the log gets only the kind and the place."""
    if isinstance(error, MedBriefError):
        return str(error)
    logging.getLogger(__name__).error(
        "%s in a batch, at\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__))
    )
    return "The batch failed. The server's log says where."
