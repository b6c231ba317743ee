import subprocess
import sys

from hypothesis import given
from hypothesis import strategies as st
from nltk.stem.porter import PorterStemmer

from summarizers.text.words import stem


@given(st.from_regex(r"[a-z]{1,8}(ies|ied|ying|ational|ization|fulli|ness|ed|s|y|)", fullmatch=True))
def test_stems_are_nltks(word):
    assert stem(word) == PorterStemmer().stem(word)


def test_a_stem_does_not_import_nltk():
    code = "import sys; from summarizers.text.words import stem; print(stem('dying'), 'nltk' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["die", "False"]
