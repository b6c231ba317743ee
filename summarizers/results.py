"""What every task returns: statements tied to spans of the input, and each sentence with its score."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, Literal, TypeVar

Progress = Callable[[float, str], object]
"""Told the share of the current step that is done, and what that step is."""


def no_progress(done: float, step: str) -> None:
    """The `Progress` of a caller who isn't watching."""


@dataclass(frozen=True)
class Span:
    """`documents[document][start:end]`, in code points of the text as supplied."""

    document: int
    start: int
    end: int

    @property
    def span(self) -> "Span":
        """The place alone, without what a subclass adds."""
        return Span(self.document, self.start, self.end)


@dataclass(frozen=True)
class Sentence(Span):
    text: str
    score: float
    selected: bool
    reason: str


@dataclass(frozen=True)
class Statement:
    text: str
    sources: tuple[Span, ...]


@dataclass(frozen=True)
class Alert:
    """A way in which a draft departs from its source.

    `sources` has the place in the draft, unless something was left out, and then the places in the source.
    """

    kind: str
    message: str
    sources: tuple[Span, ...]


@dataclass(frozen=True)
class DraftStatement(Span):
    """A statement is "not checked" if its source wasn't found. That doesn't make it right."""

    text: str
    sources: tuple[Span, ...]
    verdict: Literal["agrees", "differs", "not checked"]


@dataclass(frozen=True)
class CheckedDraft:
    """Spans that carry the number `document` index `text`."""

    text: str
    document: int
    statements: tuple[DraftStatement, ...]


@dataclass(frozen=True, kw_only=True)
class Summary:
    """`audit` and `draft` are None if there was no draft to check."""

    method: str
    statements: tuple[Statement, ...]
    sentences: tuple[Sentence, ...]
    notices: tuple[str, ...] = ()
    audit: tuple[Alert, ...] | None = None
    draft: CheckedDraft | None = None

    @property
    def summary(self) -> str:
        """One statement a line, so that unpunctuated ones don't run together."""
        return "\n".join(statement.text for statement in self.statements)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form that the command line and the HTTP endpoints give."""
        return {"method": self.method, "summary": self.summary, **_with_lists(asdict(self))}


Result = TypeVar("Result", bound=Summary)


def _with_lists(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_lists(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_with_lists(item) for item in value]
    return value
