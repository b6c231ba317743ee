"""What the check of a draft, and of a server's summary, must know of an answer's source."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from summarizers.clinical.concepts import read_terms
from summarizers.clinical.quantities import read_quantities
from summarizers.clinical.synonyms import in_plain_words
from summarizers.composing import purposes
from summarizers.composing.cautions import Cautions
from summarizers.composing.conflicts import Sides
from summarizers.composing.reply import Replied
from summarizers.grounding.correction import Corrected
from summarizers.grounding.source import Critical
from summarizers.methods import with_statements

# A server's summary gets every caution back. A draft is alerted only for its advice's own, on dosing.
_GENERAL_SURENESS = 0.6
_EMERGENCY = re.compile(r"(?i)\b(?:911|999|112|emergency|ambulance)\b")


def critical_of(cautions: Cautions, conflicts: Sequence[Sides] = ()) -> Iterator[Critical]:
    """Each caution with its advice, and each side of a disagreement with the other."""
    text, spans = cautions.text, [sentence.span for sentence in cautions.text.sentences]
    advice = defaultdict(list)
    for index in filter(cautions.is_advice, text.claims):
        for caution in cautions.of(index):
            is_own = caution in cautions.own.get(index, ()) or cautions.kinds[caution] == purposes.LIMIT
            advice[caution, is_own].append(spans[index])
    for (caution, is_own), owners in advice.items():
        yield Critical(
            "A caution",
            tuple(spans[index] for index in text.listed(caution)),
            tuple(owners),
            max(
                _GENERAL_SURENESS,
                cautions.chance(caution) * (is_own and _is_on_dosing(text.sentences[caution].text)),
            ),
        )
    for index in cautions.general_help:
        if _EMERGENCY.search(text.sentences[index].text):
            yield Critical(
                "A call for emergency help",
                tuple(spans[at] for at in text.listed(index)),
                sureness=cautions.chance(index),
            )
    for pair in conflicts:
        for side, other in (pair, pair[::-1]):
            yield Critical("The other side of a disagreement", (spans[side],), (spans[other],))


def _is_on_dosing(caution: str) -> bool:
    """Whether it names an amount, or forbids a drug or the stopping of one."""
    plain = in_plain_words(caution)
    amounts = (own for own in read_quantities(plain) if own.dimension in ("mass", "doses", "volume", "units"))
    terms = read_terms(plain)
    is_forbidden = any(term.has("denial") for term in terms)
    return any(amounts) or (
        is_forbidden and any(t.has("drug", "circumstance") or t.concept == "stop" for t in terms)
    )


def restated(case: Any, default: Replied, written: Sequence[Corrected]) -> Replied:
    """A server's words replace ours, unless the text doesn't answer."""
    if not default.answered:
        return default
    return replace(with_statements(default, [own.statement for own in written]), short_answer=())
