"""The one shape of every task's methods."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from summarizers.errors import InputError
from summarizers.grounding.audit import check_draft, draft_alerts, given_draft
from summarizers.grounding.correction import NOTHING_PASSED, Corrected, CorrectedReply, corrected
from summarizers.grounding.policies import policy
from summarizers.grounding.source import Evidence, read_said
from summarizers.method_files import method_files
from summarizers.models import server
from summarizers.models.identity import without_path
from summarizers.models.usage import note, recording
from summarizers.results import Alert, CheckedDraft, Explanation, ModelUsed, Result, Span, Statement, judged
from summarizers.selection import Length

Input = TypeVar("Input")

PAPER_W = 0.99
MIN_W = 0.01
SERVER = "server"
SERVER_ROLE = "the server's language model"


@dataclass(frozen=True)
class Settings:
    """What a user chooses. `w` weighs relevance against agreement, in the methods that have a chain.

    With `explain`, a method also gives its result an `explanation`. The summary stays the same.
    """

    method: str
    length: Length | None = None
    w: float = PAPER_W
    explain: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.w, int | float) or not MIN_W <= self.w <= 1:
            raise InputError(f"w must be a number from {MIN_W} to 1.")
        if not isinstance(self.explain, bool):
            raise InputError("explain must be true or false.")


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


def cited_by(statements: Iterable[Statement]) -> Callable[[Span], bool]:
    """Tells whether a span overlaps a source of any of them."""
    cited = {(s.document, at) for own in statements for s in own.sources for at in range(s.start, s.end)}
    return lambda span: any((span.document, at) in cited for at in range(span.start, span.end))


def with_statements(result: Result, statements: Sequence[Statement], *, by: str = "the method") -> Result:
    """The result with a writer's statements, and with the sentences that they cite as the selected ones."""
    is_cited, sentences = cited_by(statements), []
    for sentence in result.sentences:
        if (is_taken := is_cited(sentence)) != sentence.selected:
            sentence = replace(
                sentence, selected=is_taken, reason=f"{'Taken' if is_taken else 'Left'}: by {by}"
            )
        sentences.append(sentence)
    return replace(result, statements=tuple(statements), sentences=tuple(sentences))


def _restated(case: Any, default: Result, written: Sequence[Corrected]) -> Result:
    return with_statements(default, [own.statement for own in written])


@dataclass(frozen=True)
class Checking(Generic[Input, Result]):
    """What a task tells the check and the server.

    `prompt` names a file in prompts/, and `shown` gives the text that is sent with it. `restated` puts the
    server's checked statements into the default method's result.
    """

    source: Callable[[Input], Evidence]
    prompt: str
    shown: Callable[[Input], str]
    restated: Callable[[Input, Result, Sequence[Corrected]], Result] = _restated
    draft_policy: str = "draft"
    writer_policy: str = "strict"


class Methods(Mapping[str, Method[Input, Result]]):
    """A task's methods by name. The first is its default, and the `local` ones send nothing away.

    `explain` stands in for a method that explains nothing itself. `read_by` gives the models that had a
    part in reading a case, before any method ran.
    """

    def __init__(
        self,
        methods: Mapping[str, Method[Input, Result]],
        checking: Checking[Input, Result],
        explain: Callable[[Input, Result], Explanation],
        read_by: Callable[[Input], Iterable[ModelUsed]] = lambda case: (),
    ) -> None:
        self.default = next(iter(methods))
        self.checking, self._explain, self._read_by = checking, explain, read_by
        self._added: dict[str, Method[Input, Result]] = {}
        self.built_in = {
            **methods,
            SERVER: Method("The host's language model, checked", self._served, slow=True, remote=True),
        }

    @property
    def added(self) -> Mapping[str, Method[Input, Result]]:
        """The host's own."""
        method_files()
        return self._added

    @property
    def local(self) -> dict[str, Method[Input, Result]]:
        return {name: method for name, method in self.items() if not method.remote}

    def add(self, name: str, method: Method[Input, Result]) -> None:
        self._added[name] = method

    def __getitem__(self, name: str) -> Method[Input, Result]:
        return self.built_in.get(name) or self.added[name]

    def __iter__(self) -> Iterator[str]:
        return iter([*self.built_in, *self.added])

    def __len__(self) -> int:
        return len(self.built_in) + len(self.added)

    def settings(
        self, method: object, length: Length | None = None, w: float = PAPER_W, explain: bool = False
    ) -> Settings:
        if not isinstance(method, str) or method not in self:
            raise InputError(f"Unknown method. Choose one of: {', '.join(self)}.")
        return Settings(method, length, w, explain)

    def run(self, case: Input, settings: Settings | None = None, draft: str | None = None) -> Result:
        settings, draft = settings or Settings(self.default), given_draft(draft)
        with recording() as used:
            result = self.audited(case, self[settings.method].run(case, settings), draft)
            explanation = self._explanation(case, result) if settings.explain else None
        models = sorted({*used, *self._read_by(case), *result.models}, key=repr)
        return replace(result, models=tuple(models), explanation=explanation)

    def _explanation(self, case: Input, result: Result) -> Explanation:
        return result.explanation or self._explain(case, result)

    def audited(self, case: Input, result: Result, draft: str | None) -> Result:
        """The result with the check of a draft. Its summary stays as it is."""
        if (draft := given_draft(draft)) is None:
            return result
        checked, alerts = self.check(case, draft)
        return replace(result, draft=checked, audit=alerts)

    def check(self, case: Input, draft: str) -> tuple[CheckedDraft, tuple[Alert, ...]]:
        source, rules = self.checking.source(case), policy(self.checking.draft_policy)
        return check_draft(draft, source.documents, read_said(draft, source.documents), source, rules)

    def alerter(self, case: Input) -> Callable[[str], tuple[Alert, ...]]:
        """Reads the source once, for the alerts on any number of drafts."""
        source, rules = self.checking.source(case), policy(self.checking.draft_policy)
        return lambda draft: draft_alerts(read_said(draft, source.documents), source, rules)

    def reply(self, case: Input, settings: Settings) -> str:
        """What the server writes, unchecked."""
        length = f"{settings.length.limit} {settings.length.unit}" if settings.length else None
        reply = server.write(self.checking.prompt, self.checking.shown(case), length)
        note([ModelUsed(SERVER_ROLE, without_path(server.model_name()))])
        return reply

    def with_reply(self, case: Input, settings: Settings, reply: str) -> tuple[Result, CorrectedReply]:
        checking, default = self.checking, self[self.default].run(case, settings)
        written = corrected(reply, checking.source(case), policy(checking.writer_policy))
        if not written.statements:
            return replace(default, notices=(*default.notices, NOTHING_PASSED)), written
        result = checking.restated(case, default, written.statements)
        return replace(result, notices=(*result.notices, *written.notices)), written

    def written(self, case: Input, settings: Settings, text: str, writer: str) -> Result:
        """What the check lets stand of a writer's text."""
        result, written = self.with_reply(case, settings, text)
        return self._with_verdicts(case, result, written, writer) if settings.explain else result

    def _served(self, case: Input, settings: Settings) -> Result:
        return self.written(case, settings, self.reply(case, settings), SERVER_ROLE)

    def _with_verdicts(self, case: Input, result: Result, written: CorrectedReply, writer: str) -> Result:
        """The default method's explanation, with this writer's statements as its candidates."""
        told = {statement.text for statement in result.statements}
        candidates = tuple(judged(writer, text, problems, told) for text, problems in written.verdicts)
        return replace(result, explanation=replace(self._explanation(case, result), candidates=candidates))
