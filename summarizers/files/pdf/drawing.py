"""What a page's lines, boxes and pictures do to its text."""

import ctypes
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from summarizers.files.pdf.glyphs import PageFrame
from summarizers.files.pdf.words import Area, PlacedWord
from summarizers.text.markup.marks import box

_THIN = 2.5
_BOX_SIDES = (6.5, 18)
_MOST_PIXELS_A_SIDE = 1400
_LEAST_CONTRAST = 24
_LEAST_INK = 60


@dataclass
class PageShapes:
    """`strokes` are thin and level, and `walls` thin and upright."""

    strokes: list[Area] = field(default_factory=list)
    walls: list[Area] = field(default_factory=list)
    squares: list[Area] = field(default_factory=list)
    pictures: list[Area] = field(default_factory=list)


def read_shapes(page: Any, frame: PageFrame) -> PageShapes:
    shapes = PageShapes()
    for item, corners in _objects(page, None, pypdfium2.PdfMatrix()):
        area = frame.area(corners)
        width, height = area.right - area.left, area.bottom - area.top
        if item.type == pdfium.FPDF_PAGEOBJ_IMAGE:
            shapes.pictures.append(area)
        elif height < _THIN < width:
            middle = (area.top + area.bottom) / 2
            shapes.strokes.append(area._replace(top=middle, bottom=middle))
        elif width < _THIN < height:
            shapes.walls.append(area)
        elif _BOX_SIDES[0] < width < _BOX_SIDES[1] and abs(width - height) < 1:
            shapes.squares.append(area)
        elif _is_outlined_rectangle(item):  # some programs draw a table a cell at a time
            shapes.walls += (area._replace(left=edge, right=edge) for edge in (area.left, area.right))
            shapes.strokes += (area._replace(top=edge, bottom=edge) for edge in (area.top, area.bottom))
    return shapes


def _is_outlined_rectangle(path: Any) -> bool:
    fill, is_stroked = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(path, fill, is_stroked)
    return bool(is_stroked.value) and pdfium.FPDFPath_CountSegments(path) == 5


def _objects(page: Any, form: Any, matrix: Any) -> Iterator[tuple[Any, Sequence[float]]]:
    for item in page.get_objects(max_depth=1, form=form):
        if item.type == pdfium.FPDF_PAGEOBJ_FORM:
            yield from _objects(page, item, item.get_matrix().multiply(matrix))
        elif item.type in (pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_IMAGE):
            yield item, matrix.on_rect(*item.get_bounds())


class PageImage:
    """The page in grey, as a reader sees it."""

    def __init__(self, page: Any, frame: PageFrame) -> None:
        self.scale = min(2, _MOST_PIXELS_A_SIDE / max(page.get_size()))
        rotation = (90 * frame.quarter_turns - page.get_rotation()) % 360
        bitmap = page.render(self.scale, rotation, grayscale=True, draw_annots=False, may_draw_forms=False)
        self.pixels = np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width)
        bitmap.close()

    def _part(self, area: Area) -> tuple[slice, slice]:
        left, top, right, bottom = (max(0, round(edge * self.scale)) for edge in area)
        return slice(top, bottom), slice(left, right)

    def shows(self, word: PlacedWord) -> bool:
        """Not if it is white on white, blacked out or off the page. A symbol's font may just be missing."""
        pixels = self.pixels[
            self._part(word.area._replace(top=word.baseline - 0.6 * word.size, bottom=word.baseline))
        ]
        is_plain = any(character.isascii() and character.isalnum() for character in word.text)
        return bool(pixels.size) and (not is_plain or np.ptp(pixels) > _LEAST_CONTRAST)

    def with_drawn_boxes(self, words: list[PlacedWord], squares: Sequence[Area]) -> list[PlacedWord]:
        """A small square is a check box, and ticked if something is in it. A solid one is a bullet."""
        found: dict[tuple[int, int], Area] = {}
        for square in sorted(squares[:500], key=lambda square: square.left - square.right):
            if not any(
                other.holds((square.left + square.right) / 2, square.bottom - 2) for other in found.values()
            ):
                found[round(square.left), round(square.top)] = square
        for square in found.values():
            side = square.right - square.left
            inside = self.pixels[self._part(Area(*np.add(square, np.array([1, 1, -1, -1]) * side / 4)))]
            whole = self.pixels[self._part(square)]
            is_ticked = bool(inside.size) and np.ptp(inside) > _LEAST_INK
            if is_ticked or (inside.size and int(inside.min()) - int(whole.min()) > _LEAST_INK):
                words = [
                    word
                    for word in words
                    if not square.holds((word.left + word.right) / 2, word.baseline - word.size / 3)
                ]
                sign = box(ticked=is_ticked).strip()
                words.append(
                    PlacedWord(sign, square.left, square.right, square.bottom - side / 8, max(side, 10), -1)
                )
        return words

    def unread(self, words: Sequence[PlacedWord], areas: Sequence[Area] | None = None) -> np.ndarray:
        """The pixels of `areas`, or of the page, with paper in place of the words."""
        pixels = self.pixels.copy() if areas is None else np.full_like(self.pixels, 255)
        for area in areas or ():
            pixels[self._part(area)] = self.pixels[self._part(area)]
        for word in words:
            pixels[self._part(Area(*np.add(word.area, [-2, -2, 2, 2])))] = 255
        return pixels
