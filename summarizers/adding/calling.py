"""Calls an added function, and refuses what it gives unless that can be used."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from inspect import unwrap
from pathlib import Path
from traceback import extract_tb
from typing import Any

import numpy as np

from summarizers.errors import MethodError, ModelError
from summarizers.grounding.audit import MAX_DRAFT_CHARACTERS
from summarizers.method_files import place_of
from summarizers.text.checks import check_text

_PACKAGE = Path(__file__).parents[1]


@dataclass(frozen=True, kw_only=True)
class MethodInput:
    """A case, as an added method sees it. It never has the reference, the draft or a report's own impression.

    `documents` tells which answer each sentence is from, counted from 0. `question` is empty for a message
    or a report. `text` is the whole case, laid out for a language model. The limits are the user's, if any.
    """

    question: str
    sentences: tuple[str, ...]
    documents: tuple[int, ...]
    text: str
    max_words: int | None = None
    max_sentences: int | None = None


@dataclass(frozen=True)
class AddedFunction:
    """It runs for one case at a time, so it needn't be safe for threads."""

    name: str
    function: Callable[[MethodInput], Any]
    _lock: threading.RLock = field(default_factory=threading.RLock)

    def scores(self, case: MethodInput) -> np.ndarray:
        given, wanted = self._call(case), "one number for each of case.sentences"
        try:
            scores = np.array(given, dtype=float)
        except (TypeError, ValueError, OverflowError):
            scores = np.array(0)
        if scores.ndim != 1:
            raise self._fault(f"must return a flat list, with {wanted}. Its {type(given).__name__} isn't one")
        if len(scores) != len(case.sentences):
            raise self._fault(
                f"must return {wanted}. It returned {len(scores):,} for {len(case.sentences):,}"
            )
        if not np.isfinite(scores).all():
            raise self._fault("returned a score that is missing, NaN or infinite")
        return scores

    def text(self, case: MethodInput) -> str:
        if not isinstance(given := self._call(case), str):
            raise self._fault(f"must return the summary as a str, not {type(given).__name__}")
        try:
            return check_text(given, f"The summary by the method '{self.name}'", limit=MAX_DRAFT_CHARACTERS)
        except ValueError as error:
            raise MethodError(str(error)) from None

    def _call(self, case: MethodInput) -> Any:
        try:
            with self._lock:
                given = self.function(case)
                if isinstance(given, Iterator):  # a generator runs only now
                    return list(given)
                return given.tolist() if hasattr(given, "tolist") else given  # a tensor may be on a GPU
        except (Exception, SystemExit) as error:
            frames = extract_tb(error.__traceback__)
            if isinstance(error, ModelError) and Path(frames[-1].filename).is_relative_to(_PACKAGE):
                raise  # ours, as when the function calls MedBrief and a model is missing
            # Any other message may quote the case. Python's own name for what it couldn't find doesn't.
            name = error.name if isinstance(error, ImportError | NameError) else None
            code = getattr(unwrap(self.function), "__code__", None)
            place = place_of(error, code.co_filename if code else frames[:2][-1].filename)
            raise self._fault(
                f"raised {type(error).__name__}{f' ({name})' * bool(name)} in {place}"
            ) from None

    def _fault(self, what: str) -> MethodError:
        return MethodError(f"The method '{self.name}' {what}.")
