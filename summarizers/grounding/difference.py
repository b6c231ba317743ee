"""What a statement says otherwise than its source."""

from dataclasses import dataclass, field

from summarizers.grounding.claims import Claim
from summarizers.grounding.details import Kind


@dataclass(frozen=True)
class Difference:
    """`ours` are the statement's words, and `theirs` those of the source's `sentence`.

    `strength` is how sure the reader is, up to 1. `twins` are the statement with `ours`, and with `theirs`.
    `misfit` is how sure the checking model is. It is asked about the `claim`, where there is one, and
    also reads the `backer`: the sentence that speaks most for ours.
    """

    kind: Kind
    ours: str
    theirs: str = ""
    sentence: int | None = None
    strength: float = 1
    twins: tuple[str, ...] = ()
    misfit: float = 0
    claim: Claim | None = field(default=None, compare=False, repr=False)
    backer: int | None = None
