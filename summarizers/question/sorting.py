"""Where a message should go, and whom it is about. The route model and a few exact words decide together."""

from summarizers.clinical.concepts import word_has
from summarizers.question.reading import Message
from summarizers.question.result import PERSONS, ROUTES
from summarizers.question.vocabulary import routes_in
from summarizers.text.rules import patterns
from summarizers.text.words import tokens

# Below this chance that a message is about its sender, it is about whoever else it names.
_SURELY_SELF = 0.8


def routes_of(message: Message) -> tuple[str, ...]:
    """A danger sign's comes first, then those that are named outright, then the model's."""
    if not message.wants_an_answer:
        return ()
    asked = " . ".join(line.text for line in [own for own in message.lines if own.asks] or message.facts)
    # An ask that names a drug, and no route, is about that drug.
    named = routes_in(asked) or ["medication"] * any(
        word_has(word, "drug") for line in message.asks for word in tokens(line.text)
    )
    # "Information" is what the model says when it finds nothing more exact.
    ranked = sorted(
        (own for own in ROUTES if not named or own != "information"), key=lambda own: -message.chances[own]
    )
    likely = [route for route in ranked if message.chances[route] >= 0.5] or ranked[: not named]
    return tuple(dict.fromkeys(["symptom"] * bool(message.dangers) + named + likely))


def person_of(message: Message) -> str:
    likeliest = max(PERSONS, key=message.chances.__getitem__)
    text = " . ".join(line.text for line in message.lines if not line.is_older)
    named = [person for person, cue in patterns(__package__, "persons").items() if cue.search(text)]
    is_named = named and message.chances["self"] < _SURELY_SELF
    return max(named, key=message.chances.__getitem__) if is_named else likeliest
