"""The text of a document: txt, docx or PDF."""

import io
import logging
from collections.abc import Iterator
from typing import Any

import docx
import pypdf

from summarizers.errors import InputError
from summarizers.files.sources import Source
from summarizers.text.checks import MAX_CHARACTERS

DOCUMENTS = ("txt", "docx", "pdf")
MAX_PAGES = 200
# A scan may carry a page number or a stamp as text.
_LEAST_PAGE_WORDS = 8
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_SIGNS = {f"{_WORD}tab": "\t", f"{_WORD}br": "\n", f"{_WORD}cr": "\n", f"{_WORD}noBreakHyphen": "-"}
_SKIPPED = ("}del", "}moveFrom", "}pPr", "}Fallback")

# Its warnings quote the file.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def read_document(source: Source) -> str:
    if source.kind == "txt":
        return source.text
    try:
        return _read_docx(source) if source.kind == "docx" else _read_pdf(source)
    except InputError:
        raise
    except Exception as error:  # each parser raises many kinds on a damaged file
        raise InputError(
            f"{source.name} is damaged, has a password, or isn't really .{source.kind}."
        ) from error


def _read_docx(source: Source) -> str:
    source.archive()
    return "".join(_pieces(docx.Document(io.BytesIO(source.data)).element.body)).strip()


def _pieces(element: Any) -> Iterator[str]:
    """python-docx's own text leaves out form fields, text boxes and tracked insertions."""
    if element.tag == f"{_WORD}t":
        yield element.text or ""
    elif element.tag == f"{_WORD}tr":
        # A row is one line, so that "Pneumothorax | none" keeps its denial.
        cells = ("".join(_pieces(cell)).strip() for cell in element)
        yield ": ".join(cell.removesuffix(":") for cell in cells if cell) + "\n"
    elif not str(element.tag).endswith(_SKIPPED):
        if element.find(f"{_WORD}pPr/{_WORD}numPr") is not None:
            yield "- "
        for child in element:
            yield from _pieces(child)
        yield "\n" if element.tag == f"{_WORD}p" else _SIGNS.get(element.tag, "")


def _read_pdf(source: Source) -> str:
    pages = pypdf.PdfReader(io.BytesIO(source.data)).pages
    if len(pages) > MAX_PAGES:
        raise InputError(f"{source.name} has {len(pages):,} pages, and the limit is {MAX_PAGES}.")
    texts = []
    for number, page in enumerate(pages, 1):
        texts.append(page.extract_text())
        if len(texts[-1].split()) < _LEAST_PAGE_WORDS and len(page.images):
            raise InputError(
                f"Page {number} of {source.name} is a scan, with no text layer. Run OCR on it first."
            )
        if sum(map(len, texts)) > MAX_CHARACTERS:
            raise InputError(f"{source.name} has more than the limit of {MAX_CHARACTERS:,} characters.")
    if not "".join(texts).strip():
        raise InputError(f"{source.name} has no text layer. If it is a scan, run OCR on it first.")
    return "\n".join(texts)
