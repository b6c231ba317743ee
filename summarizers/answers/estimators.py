"""The trained local estimators (Zhu et al. 2021, sections 2.2, 3 and 5)."""

from collections.abc import Sequence
from dataclasses import dataclass

from summarizers.models.roles import CLASSIFIER, WEIGHTS, Role
from summarizers.text.sentences import SourceSentence
from summarizers.text.words import count_words

MARKERS = ("<t1>", "<t2>")
# With the question, this fills about the paper's 128 tokens.
CONTEXT_WORDS = 80


@dataclass(frozen=True)
class Estimator:
    """`layout` is how it reads a pair: "plain", "reverse" or "context"."""

    role: Role
    layout: str


def _estimator(name: str, title: str, layout: str = "plain") -> Estimator:
    variable, folder = f"MEDBRIEF_ANSWERS_{name.upper()}", str(WEIGHTS / f"answers-{name}")
    return Estimator(Role(title, variable, folder, CLASSIFIER), layout)


ESTIMATORS = {
    "local": _estimator("local", "relevance model"),
    "reverse": _estimator("reverse", "reversed relevance model", "reverse"),
    "context": _estimator("context", "contextual relevance model", "context"),
    "roberta": _estimator("roberta", "RoBERTa relevance model"),
}


def candidates(sentences: Sequence[SourceSentence], layout: str) -> list[str]:
    """What an estimator reads for each sentence, in training and in use."""
    texts = [sentence.text for sentence in sentences]
    return (
        [_in_context(sentences, texts, index) for index in range(len(texts))]
        if layout == "context"
        else texts
    )


def _in_context(sentences: Sequence[SourceSentence], texts: Sequence[str], index: int) -> str:
    """Two sentences each side, from the same answer. Where they don't fit, the farthest words go first."""
    near = [
        i
        for i in range(max(0, index - 2), min(len(texts), index + 3))
        if sentences[i].document == sentences[index].document
    ]
    before = " ".join(texts[i] for i in near if i < index).split()
    after = " ".join(texts[i] for i in near if i > index).split()
    room = max(0, CONTEXT_WORDS - count_words(texts[index]))
    kept = min(len(before), max(room // 2, room - len(after)))
    return " ".join(
        [*before[len(before) - kept :], MARKERS[0], texts[index], MARKERS[1], *after[: room - kept]]
    )
