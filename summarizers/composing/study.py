"""Tells the parts of a study's abstract: background, methods, results and conclusion."""

from collections import defaultdict
from collections.abc import Sequence

from summarizers.composing.purposes import (
    BACKGROUND,
    BELIEF,
    CARE,
    CONCLUSION,
    FACT,
    HELP,
    METHOD,
    RESULT,
    STUDY,
)
from summarizers.composing.text import ReadText
from summarizers.composing.vocabulary import SMALL_WORDS, words_of

_LABELS = {"background": BACKGROUND, "methods": METHOD, "results": RESULT, "conclusion": CONCLUSION}
_SURE = 0.7
# Of a document's sentences, the share that sound like a study's: without advice among them, and with.
_LEAST_SHARE, _LEAST_SHARE_WITH_ADVICE = 0.35, 0.6
_CLOSING_SENTENCES = 3
_PLAIN_WORDS = 20
_NO_RESULT = 0.2


def read_study_parts(text: ReadText) -> dict[int, str]:
    """The part of each sentence, in the documents that report a study."""
    documents = defaultdict(list)
    for index in text.claims:
        documents[text.sentences[index].document].append(index)
    return {
        index: _part(text, index, own) for own in documents.values() if _is_study(text, own) for index in own
    }


def tells_belief(text: ReadText, index: int) -> bool:
    return not SMALL_WORDS["beliefs"].isdisjoint(words_of(text.texts[index]))


def tells_aim(text: ReadText, index: int) -> bool:
    return not SMALL_WORDS["aims"].isdisjoint(words_of(text.texts[index]))


def _is_study(text: ReadText, document: Sequence[int]) -> bool:
    if len({text.places[index].part for index in document} & _LABELS.keys()) > 2:
        return True
    share = sum(text.chance(index, STUDY + BELIEF) for index in document) / len(document)
    reports, advises = (
        any(text.chance(index, own) > _SURE for index in document) for own in (METHOD + RESULT, CARE + HELP)
    )
    return len(document) > 2 and reports and share >= (_LEAST_SHARE_WITH_ADVICE if advises else _LEAST_SHARE)


def _part(text: ReadText, index: int, document: Sequence[int]) -> str:
    """Unlabelled, a claim at the start is background. One at the end is the conclusion."""
    if text.places[index].part in _LABELS:
        return _LABELS[text.places[index].part]
    method, result = text.chance(index, METHOD), text.chance(index, RESULT)
    if text.chance(index, BACKGROUND + CONCLUSION + BELIEF + FACT) < max(method, result):
        return RESULT if result > method and index != document[0] else METHOD
    if 2 * index < document[0] + document[-1]:
        return BACKGROUND
    closing = document[-_CLOSING_SENTENCES:]
    is_after_results = index in closing and all(text.chance(i, RESULT) < _SURE for i in closing if i > index)
    is_told = not SMALL_WORDS["past"].isdisjoint(words_of(text.texts[index]))
    is_plain = result < _NO_RESULT and text.words([index]) <= _PLAIN_WORDS
    is_claim = (text.chance(index, CONCLUSION) > _SURE and index == document[-1]) or (
        is_plain and (not is_told or text.chance(index, CONCLUSION) > 1 / 2)
    )
    return (
        CONCLUSION
        if is_after_results and is_claim and not any(map(str.isdigit, text.texts[index]))
        else RESULT
    )
