"""Lets a writer's statements stand only where the source bears them out."""

from dataclasses import dataclass

from summarizers.grounding.audit import check_draft
from summarizers.grounding.source import Source
from summarizers.results import Statement


@dataclass(frozen=True)
class Corrected:
    statement: Statement
    is_writers: bool


def corrected(reply: str, source: Source) -> tuple[list[Corrected], list[str]]:
    statements = check_draft(reply, source)[0].statements
    return [Corrected(Statement(s.text, s.sources), True) for s in statements if s.verdict == "agrees"], []
