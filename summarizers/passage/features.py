"""Plain facts about each sentence, for the extended HSCM. Each is scaled to about 0 to 1."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch

from summarizers.text.sentences import SourceSentence
from summarizers.text.words import count_words, topic_stems

COUNT = 30

_RESULT = re.compile(
    r"(?i)\b(?:significant\w*|associated|correlated|higher|lower|increased|decreased|showed|found)\b"
)
_AIM = re.compile(
    r"(?i)\b(?:aims?|aimed|purpose|objective|whether|hypothes\w+|sought|investigat\w+|determine)\b|^to\b"
)
_METHOD = re.compile(r"(?i)\b(?:were|was) \w+ed\b")
_ADVICE = re.compile(r"(?i)\b(?:may|can|should|you|your)\b")


def sentence_features(
    question: str, sentences: Sequence[SourceSentence], vectors: Sequence[torch.Tensor], relevance: np.ndarray
) -> torch.Tensor:
    """Shape: (sentences, COUNT). `vectors` holds the question's word vectors, then each sentence's."""
    asked, stems = topic_stems(question), [topic_stems(sentence.text) for sentence in sentences]
    spread = Counter(stem for words in stems for stem in set(words))
    weight = {stem: np.log(1 + len(stems) / (1 + spread[stem])) for stem in asked}
    pairs = set(pairwise(asked))
    means = torch.nn.functional.normalize(torch.stack([words.float().mean(0) for words in vectors]))
    similarity = (means[1:] @ means[0]).numpy()
    centrality = (means[1:] @ torch.nn.functional.normalize(means[1:].mean(0), dim=0)).numpy()
    logit = np.log(relevance.clip(1e-6, 1 - 1e-6) / (1 - relevance.clip(1e-6, 1 - 1e-6))) / 10
    overlap = np.array([sum(weight[stem] for stem in weight.keys() & words) for words in stems]) / max(
        sum(weight.values()), 1e-9
    )

    rows = []
    for index, (sentence, words) in enumerate(zip(sentences, stems, strict=True)):
        text, distinct = sentence.text, set(words)
        rows.append(
            [
                len(distinct & weight.keys()) / max(1, len(distinct)),
                len(pairs & set(pairwise(words))) / max(1, len(pairs)),
                sum(spread[stem] > 1 for stem in distinct) / max(1, len(distinct)),
                sum(spread[stem] - 1 for stem in distinct) / max(1, len(distinct)) / len(stems),
                min(count_words(text), 80) / 40,
                5 * sum(map(str.isdigit, text)) / len(text),
                index == 0,
                index == len(stems) - 1,
                index / len(stems),
                min(np.log(len(stems)), 5) / 4,
                sentence.lead_in is not None,
                text.endswith("?"),
                *(bool(rule.search(text)) for rule in (_RESULT, _AIM, _METHOD, _ADVICE)),
            ]
        )
    columns = [np.array(rows, dtype=float)]
    for score in (overlap, similarity, centrality, logit):
        columns += [score, score - score.max(), 1 / (1 + np.argsort(np.argsort(-score, kind="stable")))]
    columns += [np.r_[logit[0], logit[:-1]], np.r_[logit[1:], logit[-1]]]
    return torch.from_numpy(np.column_stack(columns)).float()
