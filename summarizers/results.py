"""What every task returns: statements tied to spans of the input, and each sentence with its score."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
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


@dataclass(frozen=True)
class ModelUsed:
    """`name` is a Hub name, with its commit as `revision`, or a folder's last name, with a hash of its files.

    An adapter also has the `base` that it runs on. A server doesn't tell its model's revision.
    """

    role: str
    name: str
    revision: str | None = None
    base: str | None = None
    base_revision: str | None = None


Matrix = tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class Series:
    """One value for each of a result's `sentences`."""

    name: str
    values: tuple[float, ...]


def as_series(columns: Mapping[str, Iterable[float]]) -> tuple[Series, ...]:
    return tuple(Series(name, tuple(map(float, values))) for name, values in columns.items())


@dataclass(frozen=True)
class JudgedText:
    """What a writer offered, and the check's verdict. It is `used` if it stands in the summary as written."""

    writer: str
    text: str
    verdict: Literal["passed", "failed"]
    problems: tuple[str, ...]
    used: bool


def judged(writer: str, text: str, problems: Sequence[str], told: Container[str]) -> JudgedText:
    return JudgedText(writer, text, "failed" if problems else "passed", tuple(problems), text in told)


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """What a method worked with. What it has no use for is empty or None.

    `scores`, `roles` and `role_chances` follow the result's `sentences`. So do `texts`, the sentences as
    the models read them.
    """

    texts: tuple[str, ...] = ()
    scores: tuple[Series, ...] = ()
    roles: tuple[str, ...] = ()
    role_chances: tuple[Series, ...] = ()
    candidates: tuple[JudgedText, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Summary:
    """`audit` and `draft` are None if there was no draft to check, and `explanation` unless asked for."""

    method: str
    statements: tuple[Statement, ...]
    sentences: tuple[Sentence, ...]
    notices: tuple[str, ...] = ()
    audit: tuple[Alert, ...] | None = None
    draft: CheckedDraft | None = None
    models: tuple[ModelUsed, ...] = ()
    explanation: Explanation | None = None

    @property
    def summary(self) -> str:
        """One statement a line, so that unpunctuated ones don't run together."""
        return "\n".join(statement.text for statement in self.statements)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form that the command line and the HTTP endpoints give."""
        record = {"method": self.method, "summary": self.summary, **as_json(self)}
        explanation = record.pop("explanation")
        return record if explanation is None else record | {"explanation": explanation}


Result = TypeVar("Result", bound=Summary)


def as_json(value: Any) -> Any:
    """As `asdict`, but with lists. That copies each number of a matrix, which is too slow for a slider."""
    if isinstance(value, tuple | list):
        return list(value) if value and type(value[0]) is float else [as_json(item) for item in value]
    if is_dataclass(value):
        return {field.name: as_json(getattr(value, field.name)) for field in fields(value)}
    return value
