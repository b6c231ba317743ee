"""Settles a text's layout before anything reads it."""

import re
import unicodedata
from collections import Counter

from summarizers.text.lines import wraps
from summarizers.text.markup import without_markup
from summarizers.text.markup.terminal import without_terminal_codes
from summarizers.text.offsets import MappedText

_LINE_BREAK = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_INVISIBLE = re.compile("\xad\n?|[\u200b\u200e\u200f\u2060\ufeff]")
_ODD_SPACE = re.compile(r"[^\S \n]|[\x00-\x08\x0e-\x1f\x7f]")
# Ligatures, full-width forms and hyphens that don't break. NFKC on all the text would turn 10⁹ into 109.
_ODD_FORM = re.compile("[\ufb00-\ufb06\uff01-\uff5e\u2010\u2011]")
# Word writes its bullets as private characters of a symbol font.
_SYMBOL_BULLET = re.compile("(?m)^ *+[\uf06c\uf06e\uf076\uf0a7\uf0b7\uf0d8]")
_GAP = re.compile(r"(?<=\S) ++(?=\S)")
_WIDE_GAP = re.compile(r"(?<=\S)(?: {2,}+(?P<item>(?=[-*] +[A-Z]))?| (?=\n))")


def settle(text: str) -> MappedText:
    """The text without markup, with single spaces, and with only the line breaks that its author meant."""
    plain = visible(text).sub(_SYMBOL_BULLET, "•")
    usual = max(Counter(map(len, _GAP.findall(plain.text))).items(), key=lambda gap: gap[1], default=(1, 0))[
        0
    ]
    # A wide gap before a dash stays. It is left by a list that lost its line breaks.
    plain = plain.sub(_WIDE_GAP, lambda gap: "  " if gap["item"] == "" and len(gap[0]) > usual else " ")
    return plain.edited(wraps(plain.text))


def visible(text: str) -> MappedText:
    """What a reader sees, in plain characters."""
    return _plain_characters(without_markup(_plain_characters(MappedText.of(text))))


def _plain_characters(text: MappedText) -> MappedText:
    text = without_terminal_codes(text.sub(_LINE_BREAK, "\n")).sub(_INVISIBLE, "").sub(_ODD_SPACE, " ")
    return text.sub(_ODD_FORM, lambda form: unicodedata.normalize("NFKC", form[0]).replace("\u2010", "-"))
