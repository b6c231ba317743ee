"""What of a long question is read against each sentence."""

from collections.abc import Sequence

from summarizers.text.sentences import SourceSentence, split_sentences

# A model reads the question once for each sentence. It reads this many words of it in all, or the least.
_WORDS_IN_ALL = 20_000
_LEAST_WORDS = 30
# A sentence is read in pieces, and so counts once more for each so many characters.
_LONG_SENTENCE = 300
SHORTENED = (
    "With so much text, only part of the long question was read: first what ends in “?”, then its opening."
)


def gist(question: str, sentences: Sequence[SourceSentence]) -> tuple[str, tuple[str, ...]]:
    """The question on one line, and a notice if it had to be shortened."""
    parts = [sentence.text.split() for sentence in split_sentences([question])]
    readings = sum(1 + len(sentence.text) // _LONG_SENTENCE for sentence in sentences)
    room = max(_LEAST_WORDS, _WORDS_IN_ALL // readings)
    notices = (SHORTENED,) * (sum(map(len, parts)) > room)
    for words in sorted(parts, key=lambda words: "?" not in words[-1]):
        # A run-on question asks at its end.
        words[:] = words[max(0, len(words) - room) :] if "?" in words[-1] else words[:room]
        room -= len(words)
    return " ".join(word for words in parts for word in words), notices
