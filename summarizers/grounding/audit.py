"""Checks a draft from anywhere against its source, and says in plain words what differs."""

from collections.abc import Sequence

from summarizers.errors import InputError
from summarizers.grounding.claims import Said
from summarizers.grounding.compare import Comparison, compare
from summarizers.grounding.difference import Difference
from summarizers.grounding.omissions import omissions
from summarizers.grounding.policies import Policy
from summarizers.grounding.source import Evidence
from summarizers.results import Alert, CheckedDraft, DraftStatement
from summarizers.text.checks import check_text
from summarizers.text.rules import read_rules

MAX_DRAFT_CHARACTERS = 20_000
# The checking model's chance of support under which a statement isn't said to agree.
_SUPPORTED_AT = 0.5
_LONGEST_QUOTE = 300
_MESSAGES = read_rules(__package__, "messages")


def given_draft(draft: object) -> str | None:
    """A blank one is none."""
    if draft is None or (isinstance(draft, str) and not draft.strip()):
        return None
    if not isinstance(draft, str):
        raise InputError("The draft must be text.")
    return check_text(draft, "The draft", limit=MAX_DRAFT_CHARACTERS)


def check_draft(
    text: str, document: int, statements: Sequence[Said], source: Evidence, rules: Policy
) -> tuple[CheckedDraft, tuple[Alert, ...]]:
    """`statements` are those of `text`, which has the number `document`."""
    comparisons = [own for own in compare(statements, source, rules) if own.reading.claims]
    draft = CheckedDraft(text, document, tuple(_statement(own, source) for own in comparisons))
    return draft, _alerts(comparisons, source, rules)


def draft_alerts(statements: Sequence[Said], source: Evidence, rules: Policy) -> tuple[Alert, ...]:
    """The alerts of `check_draft`, without the verdicts that take most of its time."""
    comparisons = compare(statements, source, rules, whole=False)
    return _alerts([own for own in comparisons if own.reading.claims], source, rules)


def _alerts(comparisons: Sequence[Comparison], source: Evidence, rules: Policy) -> tuple[Alert, ...]:
    alerts = [
        Alert("missed", f"{critical.name} is left out: “{_short(said.in_full)}”", critical.sources)
        for critical, said in omissions(comparisons, source, rules)
    ]
    alerts += [_alert(own, difference, source) for own in comparisons for difference in _one_each(own)]
    return tuple(alerts)


def described(difference: Difference) -> str:
    return _MESSAGES[difference.kind].format(ours=_short(difference.ours), theirs=_short(difference.theirs))


def _one_each(comparison: Comparison) -> list[Difference]:
    """One wrong word often differs in several ways. A detail is told once, and else the surest difference."""
    surest_last = sorted(
        comparison.differences, key=lambda d: (d.sentence is not None, d.strength + d.misfit)
    )
    return list({d.ours: d for d in surest_last if d.twins}.values())[::-1] or surest_last[-1:]


def _alert(comparison: Comparison, difference: Difference, source: Evidence) -> Alert:
    said = [
        comparison.reading.said,
        *([] if difference.sentence is None else [source.sentences[difference.sentence]]),
    ]
    quotes = (
        f"{name}: “{_short(own.in_full)}”" for name, own in zip(("Summary", "Source"), said, strict=False)
    )
    return Alert(difference.kind, " ".join([described(difference), *quotes]), tuple(own.span for own in said))


def _statement(comparison: Comparison, source: Evidence) -> DraftStatement:
    said, rivals = (
        comparison.reading.said,
        [d.sentence for d in comparison.differences if d.sentence is not None],
    )
    sources = tuple(source.sentences[number].span for number in sorted({*comparison.sentences, *rivals}))
    place = said.document, said.start, said.end, said.text, sources
    if comparison.differences:
        return DraftStatement(*place, "differs")
    is_supported = comparison.fit.supported >= _SUPPORTED_AT if comparison.fit else comparison.is_found
    return DraftStatement(*place, "agrees" if sources and is_supported else "not checked")


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"
