"""Tells a picture that may be passed over from one that has writing in it."""

from collections.abc import Sequence

import numpy as np

from summarizers.files.pdf.drawing import PageImage
from summarizers.files.pdf.words import Area, PlacedWord, UnreadablePage

# A scan may carry a page number or a fax line as text.
_LEAST_PAGE_WORDS = 8
_TITLE_SIZE = 15
# A title or a figure's labels.
_MOST_UNREAD_LINES = 2
_LETTERHEAD_SHARE = 0.13
# About twenty letters.
_EDGES_IN_A_LINE = 60
_LINE_HEIGHT = 12
_INK, _PAPER = 160, 235


def check_nothing_unread(
    image: PageImage, pictures: Sequence[Area], words: Sequence[PlacedWord], *, is_cover: bool
) -> None:
    body = [word for word in words if 0.08 < word.baseline * image.scale / len(image.pixels) < 0.92]
    has_text = len(body) >= _LEAST_PAGE_WORDS
    if has_text and not pictures:
        return
    # With no picture, the letters may be drawn as shapes.
    unread = image.unread(words, pictures or None)
    size = sum((right - left) * (bottom - top) for left, top, right, bottom in pictures) * image.scale**2
    size = min(size, unread.size)
    is_photograph = bool(pictures and np.count_nonzero(unread < _INK) > 0.35 * size)
    margin = round(len(unread) * _LETTERHEAD_SHARE) if words else 0
    lines = _lines_of_writing(unread[margin : len(unread) - margin], image.scale, is_photograph=is_photograph)
    is_artwork = is_cover and (
        any(word.size >= _TITLE_SIZE for word in words) or np.count_nonzero(unread < _PAPER) > size / 2 > 0
    )
    if has_text or is_artwork:
        is_scan = lines > _MOST_UNREAD_LINES
    else:
        is_figure = bool(body) and (is_photograph or size < 0.3 * unread.size)
        is_scan = lines > 0 or (bool(pictures) and not is_figure)
    if is_scan:
        what = "has a picture of writing" if has_text else "is a scan"
        raise UnreadablePage(f"{what}, with no text layer. Run OCR on it first")


def _lines_of_writing(pixels: np.ndarray, scale: float, *, is_photograph: bool) -> float:
    """Writing is a low band in which paper and ink take turns, with clear paper above or below."""
    ink = pixels < _INK
    edges = np.count_nonzero(ink[:, 1:] != ink[:, :-1], axis=1)
    is_busy = np.pad(edges > _EDGES_IN_A_LINE, 1)
    around, count = np.pad(edges, _LINE_HEIGHT), 0.0
    for start, end in np.flatnonzero(is_busy[1:] != is_busy[:-1]).reshape(-1, 2):
        height = (end - start) / scale
        if height > 2.5 * _LINE_HEIGHT:  # the lines of a crooked scan run together
            count += 0 if is_photograph else height / _LINE_HEIGHT
        elif height >= 2:
            count += around[start : end + 2 * _LINE_HEIGHT].min() < edges[start:end].max() / 4
    return count
