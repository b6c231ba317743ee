"""Fits the report ranker: logistic regression on what the reader finds in each written sentence."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from summarizers.clinical.concepts import read_terms
from summarizers.clinical.reader import read_clauses
from summarizers.report.ranker import Ranker, features
from summarizers.report.rules import rule_on
from summarizers.report.sentence_model import LABELS
from training.data.written_reports import LabelledSentence, read_written_reports


@dataclass(frozen=True, kw_only=True)
class RankerRecipe:
    """A feature needs `least_count` sentences. `looseness` is the inverse of the penalty on the weights."""

    kind: str
    least_count: int = 2
    looseness: float = 10


def sentence_features(exam: str, sentence: LabelledSentence) -> set[str]:
    clauses = read_clauses(sentence.text, read_terms(sentence.text), read_terms(sentence.subheading))
    mentions = [mention for clause in clauses for mention in clause]
    return features(mentions, [item for clause in clauses for item in rule_on(clause)], read_terms(exam))


def train_ranker(recipe: RankerRecipe, folder: Path) -> Path:
    labelled = [(report.exam, s) for report in read_written_reports("train") for s in report.sentences]
    vectorizer = TfidfVectorizer(analyzer=sorted, min_df=recipe.least_count)
    table = vectorizer.fit_transform([sentence_features(*pair) for pair in labelled])
    labels = [LABELS.index(sentence.label) for _, sentence in labelled]
    model = LogisticRegression(C=recipe.looseness, max_iter=500).fit(table, labels)
    rows = {name: int(row) for name, row in vectorizer.vocabulary_.items()}
    Ranker(rows, vectorizer.idf_, np.vstack([model.coef_.T, model.intercept_])).save(folder / "best")
    return folder / "best"
