"""The one shape of every task's methods."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from summarizers.errors import InputError
from summarizers.grounding.audit import check_draft, given_draft
from summarizers.grounding.correction import Corrected, corrected
from summarizers.grounding.source import Source
from summarizers.models import server
from summarizers.results import Result
from summarizers.selection import Length

Input = TypeVar("Input")

PAPER_W = 0.99
MIN_W = 0.01
SERVER = "server"


@dataclass(frozen=True)
class Settings:
    """What a user chooses. `w` weighs relevance against agreement, in the methods that have a chain."""

    method: str
    length: Length | None = None
    w: float = PAPER_W

    def __post_init__(self) -> None:
        if not isinstance(self.w, int | float) or not MIN_W <= self.w <= 1:
            raise InputError(f"w must be a number from {MIN_W} to 1.")


def _nothing(cases: Sequence[Any]) -> None:
    """For a method that gains nothing from seeing a batch."""


@dataclass(frozen=True)
class Method(Generic[Input, Result]):
    """`run` summarizes one case. `prepare` may first run a model on a batch, whose cases keep its output.

    A method is `slow` if it needs a large model or several, and `remote` if it sends the text away.
    """

    title: str
    run: Callable[[Input, Settings], Result]
    prepare: Callable[[Sequence[Input]], None] = _nothing
    slow: bool = False
    remote: bool = False


def with_statements(case: Any, result: Result, written: Sequence[Corrected]) -> Result:
    """The result with other statements, and with the sentences that they cite as the selected ones."""
    statements = tuple(own.statement for own in written)
    cited = {
        (span.document, place)
        for own in statements
        for span in own.sources
        for place in range(span.start, span.end)
    }
    is_cited = [
        any((s.document, place) in cited for place in range(s.start, s.end)) for s in result.sentences
    ]
    sentences = (
        s
        if s.selected == now
        else replace(
            s, selected=now, reason="Cited by the server's summary" if now else "Left: by the server"
        )
        for s, now in zip(result.sentences, is_cited, strict=True)
    )
    return replace(result, statements=statements, sentences=tuple(sentences))


@dataclass(frozen=True)
class Checking(Generic[Input, Result]):
    """What a task tells the check and the server.

    `prompt` names a file in prompts/, and `shown` gives the text that is sent with it. `restated` puts the
    server's checked statements into the default method's result.
    """

    source: Callable[[Input], Source]
    prompt: str
    shown: Callable[[Input], str]
    restated: Callable[[Input, Result, Sequence[Corrected]], Result] = with_statements


class Methods(Mapping[str, Method[Input, Result]]):
    """A task's methods by name. The first is its default, and the `local` ones send nothing away."""

    def __init__(
        self, methods: Mapping[str, Method[Input, Result]], checking: Checking[Input, Result]
    ) -> None:
        self.local = methods
        self.default = next(iter(methods))
        self._checking = checking
        self._methods = {
            **methods,
            SERVER: Method("The host's language model, checked", self._served, slow=True, remote=True),
        }

    def __getitem__(self, name: str) -> Method[Input, Result]:
        return self._methods[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._methods)

    def __len__(self) -> int:
        return len(self._methods)

    def settings(self, method: object, length: Length | None = None, w: float = PAPER_W) -> Settings:
        if not isinstance(method, str) or method not in self:
            raise InputError(f"Unknown method. Choose one of: {', '.join(self)}.")
        return Settings(method, length, w)

    def run(self, case: Input, settings: Settings | None = None, draft: str | None = None) -> Result:
        settings, draft = settings or Settings(self.default), given_draft(draft)
        return self.audited(case, self[settings.method].run(case, settings), draft)

    def audited(self, case: Input, result: Result, draft: str | None) -> Result:
        """The result with the check of a draft. Its summary stays as it is."""
        if (draft := given_draft(draft)) is None:
            return result
        checked, alerts = check_draft(draft, self._checking.source(case))
        return replace(result, draft=checked, audit=alerts)

    def _served(self, case: Input, settings: Settings) -> Result:
        checking = self._checking
        reply = server.write(
            checking.prompt,
            checking.shown(case),
            f"{settings.length.limit} {settings.length.unit}" if settings.length else None,
        )
        written, notices = corrected(reply, checking.source(case))
        result = checking.restated(case, self[self.default].run(case, settings), written)
        return replace(result, notices=(*result.notices, *notices))
