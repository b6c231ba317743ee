"""The numbers behind a message's card."""

from summarizers.question.drafts import CONDITIONED, TYPES, QuestionCase
from summarizers.question.result import PERSONS, ROUTES, Chance, QuestionExplanation, QuestionSummary
from summarizers.results import as_series, judged


def explain_message(case: QuestionCase, result: QuestionSummary) -> QuestionExplanation:
    """The type model is not asked about a message that got no types."""
    asks, chances = {statement.text for statement in result.statements}, case.message.chances
    types = zip(TYPES, case.type_probabilities.tolist(), strict=True) if result.types else ()
    lines = [line.chances for line in case.message.lines]
    return QuestionExplanation(
        roles=tuple(sentence.reason for sentence in result.sentences),
        role_chances=as_series(
            {
                "asks": (own.ask for own in lines),
                "danger sign": (own.danger for own in lines),
                "fact": (own.fact for own in lines),
            }
        ),
        candidates=tuple(
            judged(CONDITIONED.title, own.text, own.problems, () if own.problems else asks)
            for own in result.candidates
        ),
        types=tuple(Chance(*pair) for pair in types),
        routes=tuple(Chance(name, chances[name]) for name in ROUTES),
        about=tuple(Chance(name, chances[name]) for name in PERSONS),
    )
