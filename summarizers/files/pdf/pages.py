"""The words that a reader sees on each page, or the reason why a page can't be read."""

import io
import threading
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import pypdf
import pypdfium2

from summarizers.errors import InputError
from summarizers.files.pdf.drawing import PageImage, PageShapes, read_shapes
from summarizers.files.pdf.glyphs import PageFrame, check_legible, in_words, read_glyphs, usual_turns
from summarizers.files.pdf.scans import check_nothing_unread
from summarizers.files.pdf.structure import check_content, entered_words, struck_out
from summarizers.files.pdf.words import PrintedLine, UnreadablePage, in_lines, text_of
from summarizers.files.sources import Source

MAX_PAGES = 200
_PDFIUM = threading.Lock()  # it isn't safe in two threads, even on two files


@dataclass
class PrintedPage:
    """`sideways` is the text that runs up or down the page."""

    lines: list[PrintedLine]
    sideways: list[str]
    shapes: PageShapes
    width: float
    height: float


def read_pages(source: Source) -> list[PrintedPage]:
    structure = pypdf.PdfReader(io.BytesIO(source.data))
    if structure.is_encrypted and not structure.decrypt(""):
        raise InputError(f"{source.name} needs a password to open. Save a copy without one.")
    if len(structure.pages) > MAX_PAGES:
        raise InputError(f"{source.name} has {len(structure.pages):,} pages, and the limit is {MAX_PAGES}.")
    if structure.root_object.get("/NeedsRendering") == pypdf.generic.BooleanObject(True):
        raise InputError(f"{source.name} is an XFA form, which only Adobe's reader shows. Print it to PDF.")
    pages, length = [], 0
    with _PDFIUM, closing(pypdfium2.PdfDocument(source.data)) as document:
        for index in range(max(len(document), len(structure.pages))):
            try:
                with closing(document[index]) as page:
                    text_page = page.get_textpage()
                    source.check_length(length := length + text_page.count_chars())
                    pages.append(_read_page(page, text_page, structure.pages[index], is_cover=index == 0))
            except InputError:
                raise
            except Exception as error:  # the parsers raise many kinds
                cause = error if isinstance(error, UnreadablePage) else "is damaged"
                raise InputError(f"Page {index + 1} of {source.name} {cause}.") from error
    return pages


def _read_page(page: Any, text_page: Any, structure: Any, *, is_cover: bool) -> PrintedPage:
    check_content(structure)
    glyphs = list(read_glyphs(text_page))
    frame = PageFrame(page.get_bbox(), usual_turns(glyphs))
    shapes, image = read_shapes(page, frame), PageImage(page, frame)
    printed = in_words(glyphs, frame, [*shapes.strokes, *struck_out(structure, frame)])
    # Bold is sometimes faked by printing twice.
    once = {(word.text, round(word.left / 2), round(word.baseline / 2)): word for word in printed}
    words = [word for word in once.values() if image.shows(word) and word.text.strip("_")]
    entered = list(entered_words(structure, frame))
    squares = [
        square
        for square in shapes.squares
        if not any(square.holds(word.left + 3, word.baseline - 3) for word in entered[:500])
    ]
    words = image.with_drawn_boxes(words, squares) + entered
    check_nothing_unread(image, shapes.pictures, words, is_cover=is_cover)
    lines = in_lines(words)
    check_legible(lines)
    turned = (
        PageFrame(frame.box, turns)
        for turns in {glyph.quarter_turns for glyph in glyphs} - {None, frame.quarter_turns}
        if turns is not None
    )
    sideways = [text_of(line) for other in turned for line in in_lines(in_words(glyphs, other, []))]
    whole = frame.area(frame.box)
    return PrintedPage(lines, sideways, shapes, whole.right, whole.bottom)
