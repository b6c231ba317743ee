"""What the passage task returns."""

from dataclasses import dataclass

from summarizers.composing.result import Reply, ReplyExplanation
from summarizers.results import Matrix

QUESTION_WORDS = 40


@dataclass(frozen=True, kw_only=True)
class PassageExplanation(ReplyExplanation):
    """`word_attention[i]` is Deng et al.'s eq. 2 for sentence i: `question_words` by `sentence_words[i]`.

    Of a long question it has the QUESTION_WORDS whose attention is sharpest. `sentence_attention` is their
    eq. 7: row i is the question, as read against sentence i, spread over the sentences.
    """

    question_words: tuple[str, ...] = ()
    sentence_words: tuple[tuple[str, ...], ...] = ()
    word_attention: tuple[Matrix, ...] | None = None
    sentence_attention: Matrix | None = None


@dataclass(frozen=True, kw_only=True)
class PassageSummary(Reply):
    """Its statements are whole sentences of the passage."""

    explanation: PassageExplanation | None = None
