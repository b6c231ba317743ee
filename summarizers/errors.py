"""Errors whose messages are written for users. A message never quotes the user's text."""


class MedBriefError(Exception):
    """A failure that the page and the command line report as it is worded."""


class InputError(MedBriefError, ValueError):
    """The input or a setting can't be used."""


class ModelError(MedBriefError, RuntimeError):
    """A model can't be loaded or run."""
