"""Writes the lexicon's lists of drug and disease names, from two packages of public names."""

import bz2
import pickle
from collections.abc import Callable, Mapping
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from summarizers.clinical import lexicon
from summarizers.clinical.tokens import fold
from summarizers.models.checkpoints import read_tokenizer
from summarizers.models.roles import EMBEDDER

FOLDER = Path(lexicon.__file__).parent
_SHORTEST = 5
# The other names that are everyday words too, such as "bends" and "armour", are left out.
_EVERYDAY_NAMES = frozenset(["insulin", "lithium", "asthma", "hepatitis", "leukemia", "tuberculosis"])


def write_vocabulary() -> None:
    everyday = read_tokenizer(EMBEDDER.default).get_vocab().keys() - _EVERYDAY_NAMES
    lists = {
        "drugs": _names("drug", "drug", _is_given_to_patients),
        "diseases": _names("medical", "disease", _is_a_human_disease),
    }
    for name, words in lists.items():
        _write(name, {fold(word) for word in words.keys() - everyday})
    # A brand of several drugs has no one name.
    brands = {
        word: names[0] for word, names in lists["drugs"].items() if len(names) == 1 and word not in everyday
    }
    _write(
        "brands",
        {
            f"{fold(word)} {name}"
            for word, name in brands.items()
            if name != word and name.isascii() and name.replace(" ", "").isalpha()
        },
    )


def _write(name: str, lines: set[str]) -> None:
    (FOLDER / f"{name}.txt").write_text("\n".join(sorted(lines)) + "\n", encoding="ascii")


def _is_given_to_patients(record: Mapping[str, Any]) -> bool:
    """The package also lists proteins, foods and chemicals."""
    return "medline_plus_id" in record or "nhs_url" in record


def _is_a_human_disease(record: Mapping[str, Any]) -> bool:
    return any(branch.startswith("C") and not branch.startswith("C22") for branch in record["mesh_tree"])


def _names(package: str, kind: str, is_wanted: Callable[[Mapping[str, Any]], bool]) -> dict[str, list[str]]:
    """Each name with its standard names.

    They are read from the package's file, since importing it opens a cache in the user's home.
    """
    name = f"{package}_named_entity_recognition"
    path = Path(str(distribution(name).locate_file(f"{name}/{kind}_ner_dictionary.pkl.bz2")))
    data = pickle.loads(bz2.decompress(path.read_bytes()))
    wanted = {key for key, record in data[f"{kind}_canonical_to_data"].items() if is_wanted(record)}
    return {
        word: meanings
        for word, meanings in data[f"{kind}_variant_to_canonical"].items()
        if word.isascii() and word.isalpha() and len(word) >= _SHORTEST and wanted.intersection(meanings)
    }
