"""Checks a draft from anywhere against its source."""

from summarizers.errors import InputError
from summarizers.grounding.check import Evidence
from summarizers.grounding.claims import read_claims
from summarizers.grounding.source import Source
from summarizers.results import Alert, CheckedDraft, DraftStatement, Span
from summarizers.text.checks import check_text
from summarizers.text.sentences import split_sentences

MAX_DRAFT_CHARACTERS = 20_000


def given_draft(draft: object) -> str | None:
    """A blank one is none."""
    if draft is None or (isinstance(draft, str) and not draft.strip()):
        return None
    if not isinstance(draft, str):
        raise InputError("The draft must be text.")
    return check_text(draft, "The draft", limit=MAX_DRAFT_CHARACTERS)


def check_draft(draft: str, source: Source) -> tuple[CheckedDraft, tuple[Alert, ...]]:
    evidence = Evidence([read_claims(sentence.text) for sentence in source.sentences])
    statements, alerts = [], []
    for own in split_sentences([draft]):
        verdict, place = evidence.check(own.text), (source.documents, own.start, own.end)
        if verdict.sentence is None:
            statements.append(DraftStatement(*place, own.text, (), "not checked"))
            continue
        found = source.sentences[verdict.sentence]
        cited = Span(found.document, found.start, found.end)
        statements.append(
            DraftStatement(*place, own.text, (cited,), "differs" if verdict.problems else "agrees")
        )
        alerts += [Alert("unsupported", problem, (Span(*place), cited)) for problem in verdict.problems]
    return CheckedDraft(draft, source.documents, tuple(statements)), tuple(alerts)
