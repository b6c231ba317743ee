from collections import Counter
from itertools import product

import pytest

from summarizers.clinical.concepts import read_terms
from summarizers.clinical.lexicon import entries, read_file
from summarizers.clinical.relations import choices
from summarizers.clinical.tokens import fold


def test_each_word_or_phrase_stands_once():
    spelled_out = Counter(
        words
        for phrase, _ in entries()
        for words in product(*(map(fold, w.split("|")) for w in phrase.split()))
    )
    assert [words for words, count in spelled_out.items() if count > 1] == []


def test_every_relation_names_concepts_and_tags_that_exist():
    relations = read_file("relations")
    rules = [*relations["usual_sizes"], *relations["combinations"], *relations["usual_places"]]
    rules += [
        rule for table in ("combinations", "usual_places", "kinds") for rule in relations[table].values()
    ]
    names = {name for rule in rules for choice in choices(rule) for name in choice}
    tags = {f"@{tag}" for _, concept in entries() for tag in concept.tags} | {"@neck_level"}
    known = {
        name for name in names if [(t.concept, t.has("unknown")) for t in read_terms(name)] == [(name, False)]
    }
    assert names - tags - known == set()


@pytest.mark.parametrize(
    ("words", "concept"),
    [
        (["PTX", "Pneumothoraces", "pneumo-thorax"], "pneumothorax"),
        (["SDH", "subdural haematoma", "SUBDURAL HEMATOMAS"], "subdural hematoma"),
        (["oedema", "edematous"], "edema"),
        (["tumours", "neoplasm"], "tumor"),
        (["non-dilated", "non dilated", "nondilated"], "nondilated"),
    ],
)
def test_spellings_and_abbreviations_are_one_concept(words, concept):
    assert [[term.concept for term in read_terms(word)] for word in words] == [[concept]] * len(words)


@pytest.mark.parametrize(
    ("word", "tag"),
    [
        ("apixaban", "drug"),
        ("Keppra", "drug"),
        ("syndactyly", "finding"),
        ("hypoechoic", "finding"),
        ("perihilar", "site"),
        ("zqx", "unknown"),
    ],
)
def test_the_public_lists_and_word_parts_name_what_the_files_lack(word, tag):
    assert read_terms(word)[0].has(tag)
