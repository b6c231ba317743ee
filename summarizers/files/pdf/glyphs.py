"""Gathers a page's glyphs into words."""

import ctypes
import math
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pypdfium2.raw as pdfium

from summarizers.files.pdf.words import Area, PlacedWord, UnreadablePage
from summarizers.text.markup.symbols import in_font, power_sign

_UNKNOWN = "\ufffd"
# In a symbol font, these are already what they look like.
_LATIN_SYMBOLS = "µ×÷¬·®©-"


@dataclass(frozen=True)
class PageFrame:
    """Turns PDF's coordinates into ours, in which the page's text is upright."""

    box: tuple[float, float, float, float]
    quarter_turns: int

    def point(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self.box
        return [(x - left, top - y), (y - bottom, x - left), (right - x, y - bottom), (top - y, right - x)][
            self.quarter_turns
        ]

    def area(self, corners: Sequence[float]) -> Area:
        xs, ys = zip(self.point(*corners[:2]), self.point(*corners[2:4]), strict=True)
        return Area(min(xs), min(ys), max(xs), max(ys))


@dataclass(frozen=True)
class _Style:
    font: str
    size: float
    degrees: int


@dataclass(frozen=True)
class Glyph:
    text: str
    origin: tuple[float, float]
    corners: tuple[float, float, float, float]
    style: _Style
    after_space: bool

    @property
    def quarter_turns(self) -> int | None:
        """None for slanted text, such as a watermark."""
        turns, rest = divmod(self.style.degrees + 15, 90)
        return turns % 4 if rest <= 30 else None


def read_glyphs(text_page: Any) -> Iterator[Glyph]:
    x, y, box = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()
    last_run, has_gap, has_space = None, False, False
    for index in range(text_page.count_chars()):
        text = chr(pdfium.FPDFText_GetUnicode(text_page, index))
        is_unmapped = pdfium.FPDFText_HasUnicodeMapError(text_page, index) == 1
        if text.isspace() and (text == " " or not is_unmapped):
            has_gap, has_space = True, has_space or not pdfium.FPDFText_IsGenerated(text_page, index)
            continue
        run = ctypes.cast(pdfium.FPDFText_GetTextObject(text_page, index), ctypes.c_void_p).value or 0
        if run != last_run:
            style = _style(text_page, index)
        if text == "\xad" or pdfium.FPDFText_IsHyphen(text_page, index) == 1:
            text = "-"
        pdfium.FPDFText_GetCharOrigin(text_page, index, x, y)
        pdfium.FPDFText_GetLooseCharBox(text_page, index, box)
        yield Glyph(
            _UNKNOWN if is_unmapped else _as_drawn(text, style.font),
            (x.value, y.value),
            (box.left, box.bottom, box.right, box.top),
            style,
            # PDFium gives a stretched space as one of its own making.
            after_space=has_space or (has_gap and run == last_run),
        )
        last_run, has_gap, has_space = run, False, False


def _as_drawn(text: str, font: str) -> str:
    """A symbol may be filed under the key that was typed for it, so that µ comes out as "m"."""
    if unicodedata.category(text) == "Co":
        text = in_font(text, font.replace("OpenSymbol", "Symbol"))
    elif text <= "\xff" and text not in _LATIN_SYMBOLS:
        text = in_font(text, font)
    return _UNKNOWN if unicodedata.category(text) in ("Co", "Cc") else text


def _style(text_page: Any, index: int) -> _Style:
    matrix, name = pdfium.FS_MATRIX(), ctypes.create_string_buffer(200)
    pdfium.FPDFText_GetMatrix(text_page, index, matrix)
    pdfium.FPDFText_GetFontInfo(text_page, index, name, len(name), None)
    size = abs(pdfium.FPDFText_GetFontSize(text_page, index)) * math.hypot(matrix.c, matrix.d)
    return _Style(
        name.value.decode("latin-1"), max(size, 1), round(math.degrees(math.atan2(matrix.b, matrix.a)))
    )


def usual_turns(glyphs: Sequence[Glyph]) -> int:
    counts = Counter(glyph.quarter_turns for glyph in glyphs if glyph.quarter_turns is not None)
    return max(counts, key=counts.__getitem__, default=0)


def in_words(glyphs: Sequence[Glyph], frame: PageFrame, strokes: Sequence[Area]) -> list[PlacedWord]:
    """The words that are upright in `frame`, without the glyphs that a stroke runs through."""
    words: list[PlacedWord] = []
    strokes, was_raised, after_space = sorted(strokes, key=lambda stroke: stroke.top), False, False
    for order, glyph in enumerate(glyphs):
        if glyph.quarter_turns != frame.quarter_turns:
            continue
        area, (left, baseline), size = frame.area(glyph.corners), frame.point(*glyph.origin), glyph.style.size
        last = words[-1] if words and abs(words[-1].baseline - baseline) < 0.65 * words[-1].size else None
        gap = (left - last.right) / last.size if last and left > last.left - 1 else math.inf
        after_space = after_space or glyph.after_space or gap > 0.13
        if _is_struck(area, baseline, size, strokes):
            if last and gap < 1:  # or the hole would look like a table's
                last.right = area.right
        elif last and not after_space:
            is_raised = last.baseline - baseline > 0.15 * last.size
            # A raised sign is followed by its number.
            sign = power_sign(last.text, glyph.text + "0" * (glyph.text in "-−"))
            last.text += sign * (is_raised and not was_raised) + glyph.text
            last.right, was_raised = max(last.right, area.right), is_raised
        else:
            is_bold = "bold" in glyph.style.font.lower()
            words.append(
                PlacedWord(glyph.text, left, area.right, baseline, size, order, glyph.after_space, is_bold)
            )
            was_raised = after_space = False
    for word in words:
        # PDFium gives a character beyond the basic plane as two halves.
        word.text = word.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return words


def _is_struck(glyph: Area, baseline: float, size: float, strokes: Sequence[Area]) -> bool:
    first, last = (
        bisect_left(strokes, baseline - share * size, key=lambda stroke: stroke.top) for share in (0.5, 0.15)
    )
    return any(
        stroke.left < (glyph.left + glyph.right) / 2 < stroke.right for stroke in strokes[first:last][:200]
    )


def check_legible(lines: Sequence[Sequence[PlacedWord]]) -> None:
    """A font may not say which letters its shapes are. Alone at a line's start, such a shape is a bullet."""
    for first, *rest in lines:
        if first.text == _UNKNOWN and rest:
            first.text = "•"
        if any(_UNKNOWN in word.text for word in (first, *rest)):
            raise UnreadablePage("has characters that its font doesn't name. Run OCR on it first")
