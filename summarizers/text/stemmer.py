"""NLTK's Porter stemmer, without the rest of NLTK.

Importing any part of NLTK imports all of it, with SciPy and scikit-learn, which takes longer than a whole
first result. Other stemmers differ from it on some words, and the shipped models were trained on its stems.
"""

import builtins
import runpy
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from typing import Any

# All that its file takes from NLTK: an empty base class, and two names for a demo.
_REST_OF_NLTK = SimpleNamespace(StemmerI=object, redos=None, safe_print=None)


def _import(name: str, *arguments: Any) -> Any:
    return _REST_OF_NLTK if name.partition(".")[0] == "nltk" else builtins.__import__(name, *arguments)


@cache
def porter_stemmer() -> Any:
    package = find_spec("nltk")
    path = Path(str(package and package.origin)).with_name("stem") / "porter.py"
    try:
        names = runpy.run_path(str(path), {"__builtins__": vars(builtins) | {"__import__": _import}})
        return names["PorterStemmer"]()
    except (ImportError, OSError):  # another version of NLTK may be laid out otherwise
        from nltk.stem.porter import PorterStemmer

        return PorterStemmer()
