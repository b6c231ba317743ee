"""The numbers behind an answer from one passage. Only HSCM's methods import this, and with it torch."""

from dataclasses import replace

import numpy as np

from summarizers.composing.explanation import as_matrix, between_best, explain_reply
from summarizers.models.word_vectors import whole_words
from summarizers.passage.case import PassageCase
from summarizers.passage.reading import Reading
from summarizers.passage.result import QUESTION_WORDS, PassageExplanation
from summarizers.selection import heaviest


def explain_reading(case: PassageCase, read: Reading) -> PassageExplanation:
    attention = [read.word_attention(index) for index in range(len(case.texts))]
    rows = heaviest(np.sum([own.max(axis=1, initial=0) for own in attention], axis=0), QUESTION_WORDS)
    asked = whole_words(case.question)
    matrix, sentences = between_best(read.sentence_attention, read.scores)
    return replace(
        explain_reply(PassageExplanation, case, {"hscm": read.probabilities}),
        question_words=tuple(asked[row] for row in rows),
        sentence_words=tuple(tuple(whole_words(text)) for text in case.texts),
        word_attention=tuple(as_matrix(own[rows]) for own in attention),
        sentence_attention=matrix,
        matrix_sentences=sentences,
    )
