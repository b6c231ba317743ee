"""Errors whose messages are written for users. A message never quotes the user's text."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar

Result = TypeVar("Result")


class MedBriefError(Exception):
    """A failure that the page and the command line report as it is worded."""


class InputError(MedBriefError, ValueError):
    """The input or a setting can't be used."""


class ModelError(MedBriefError, RuntimeError):
    """A model can't be loaded or run."""


class MethodError(ModelError):
    """A method gave no usable summary of one case. A batch goes on with the rest."""


class ServerError(MethodError):
    """The host's language model gave no usable reply for one case."""


def attempt(function: Callable[..., Result], *args: Any, **kwargs: Any) -> Result | InputError:
    """For batches, where a bad case gives its error and the rest go on."""
    try:
        return function(*args, **kwargs)
    except InputError as error:
        return error


def say(message: str) -> None:
    """For whoever runs the command. A file's name in it can't steer their terminal."""
    print(f"medbrief: {''.join(filter(str.isprintable, message))}", file=sys.stderr)
