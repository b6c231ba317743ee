"""`@scorer` and `@writer`, which make a method of a plain function."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from inspect import iscoroutinefunction, signature
from typing import Any, TypeVar

from summarizers.adding.calling import AddedFunction, MethodInput
from summarizers.adding.fitting import FITTINGS, Fitting
from summarizers.errors import InputError
from summarizers.method_files import running_file
from summarizers.methods import Method, Settings
from summarizers.results import ModelUsed, Summary

Scorer = TypeVar("Scorer", bound=Callable[[MethodInput], Iterable[float]])
Writer = TypeVar("Writer", bound=Callable[[MethodInput], str])

_NAME = re.compile(r"[a-z][a-z0-9_-]{0,39}")
_RAW_SCORES = "These are the best-scoring sentences alone, for research. Something critical may be missing."
_RAW_TEXT = "This is a writer's raw output, for research. It was not checked, and may drop or invent things."


def scorer(name: str, *, task: str, title: str = "", raw: bool = False) -> Callable[[Scorer], Scorer]:
    """Adds a function that gives a number for each of `case.sentences`. Higher is better.

    The summary is built on the best sentences, with what must come along, such as a caution or a critical
    finding. If `raw`, it is the best sentences alone.
    """

    def run(fitting: Fitting, function: AddedFunction, case: Any, settings: Settings) -> Summary:
        result = fitting.scored(case, settings, function.scores(fitting.shown(case, settings)), raw=raw)
        return replace(result, notices=(*[_RAW_SCORES] * raw, *result.notices))

    return _adder(name, task, title, run, raw=raw, slow=False)


def writer(name: str, *, task: str, title: str = "", raw: bool = False) -> Callable[[Writer], Writer]:
    """Adds a function that gives a summary's text.

    Each statement is checked against the source, and one that fails gives way to the source's own words.
    If `raw`, the text stands as it was written, with a notice that says so.
    """

    def run(fitting: Fitting, function: AddedFunction, case: Any, settings: Settings) -> Summary:
        text = function.text(fitting.shown(case, settings))
        if not raw:
            return fitting.methods.written(case, settings, text, name)
        result = fitting.unchecked(case, settings, text)
        return replace(result, notices=(_RAW_TEXT, *result.notices))

    return _adder(name, task, title, run, raw=raw, slow=True)


def _adder(name: str, task: str, title: str, run: Callable[..., Summary], *, raw: bool, slow: bool) -> Any:
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise InputError(
            "A method's name is up to 40 small letters, digits, - and _, and starts with a letter."
        )
    if not isinstance(task, str) or task not in FITTINGS:
        raise InputError(f"The method '{name}' has an unknown task. Choose one of: {', '.join(FITTINGS)}.")
    fitting = FITTINGS[task]

    def add(function: Any) -> Any:
        _check_function(name, function)
        added, origin = AddedFunction(name, function), _claimed(task, name, fitting)

        def summarize(case: Any, settings: Settings) -> Summary:
            result = run(fitting, added, case, settings)
            return replace(result, models=(*origin, *result.models))

        fitting.methods.add(name, Method(f"{title or name}{', unchecked' * raw}", summarize, slow=slow))
        return function

    return add


def _check_function(name: str, function: Any) -> None:
    try:
        signature(function).bind(None)
    except TypeError:
        raise InputError(f"The method '{name}' must be a function of one argument, the case.") from None
    if iscoroutinefunction(function):
        raise InputError(f"The method '{name}' must not be `async`.")


def _claimed(task: str, name: str, fitting: Fitting) -> tuple[ModelUsed, ...]:
    """Its entry in a result's `models`. A notebook may define a method again, but a file may not."""
    if name in fitting.methods.built_in:
        raise InputError(f"MedBrief has a method '{name}' for {task} already. Choose another name.")
    if (file := running_file()) is None:
        return ()
    file.claim(task, name)
    return (ModelUsed("added method", file.path.name, file.sha256[:12]),)
