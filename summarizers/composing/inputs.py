"""What the two models read of a sentence, in training and in use."""

from summarizers.text.lines import LIST_MARKER

_CONTEXT_WORDS = 16


def unmarked(text: str) -> str:
    return LIST_MARKER.sub("", text, count=1)


def purpose_input(lead_in: str, text: str) -> str:
    """An item is read with its lead-in. Letter case and a full stop make no difference."""
    return _joined(lead_in, text).rstrip(" .:").lower()


def answer_input(heading: str, lead_in: str, text: str) -> str:
    """A heading helps to score what is under it."""
    return _joined(heading * (heading != lead_in), _joined(lead_in, text))


def _joined(context: str, text: str) -> str:
    opening = " ".join(unmarked(context).split()[-_CONTEXT_WORDS:]).rstrip(" .:")
    return f"{opening}{': ' * bool(opening)}{unmarked(text)}"
