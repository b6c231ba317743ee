"""The text that a document's reader sees. Each kind's libraries are imported when a file needs them."""

import email
import email.policy
import re

from summarizers.errors import InputError
from summarizers.files.sources import Source
from summarizers.text.layout import visible
from summarizers.text.markup import without_form_marks
from summarizers.text.markup.tables import has_bare_ticks
from summarizers.text.offsets import MappedText

DOCUMENTS = ("txt", "docx", "pdf", "rtf", "html", "htm")
MAX_MARKUP_CHARACTERS = 3_000_000
# The bytes of a picture, which may be most of the file.
_PICTURE_DATA = re.compile(r"(?<=;base64,)[\w+/=\s]++|(?<![\da-fA-F])(?:[\da-fA-F]{60,}+\n?)++")
_RTF_OBJECT = re.compile(r"\\obj(?:emb|link|ocx)\b")


def read_document(source: Source) -> str:
    if source.kind not in DOCUMENTS:
        raise InputError(f"{source.name} isn't one of the documents that are read: {', '.join(DOCUMENTS)}.")
    if source.kind == "txt":
        return source.text
    with source.parsing():
        marked = _marked_text(source)
    if has_bare_ticks(marked):
        raise InputError(f"{source.name} has a table of ticks whose column headings can't be told.")
    lines = without_form_marks(MappedText.of(marked)).text.split("\n")
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip().removeprefix(" ") for line in lines)).strip()
    if not text:
        raise InputError(f"{source.name} has no text. If it is a scan, run OCR on it first.")
    source.check_length(len(text))
    return text


def _marked_text(source: Source) -> str:
    if source.kind == "pdf":
        from summarizers.files.pdf.text import read_pdf

        return read_pdf(source)
    if source.kind == "docx":
        from summarizers.files.word.body import read_word

        return read_word(source, _embedded_text)
    if source.kind == "rtf" and not source.data.lstrip().startswith(b"{\\rtf"):
        raise InputError(f"{source.name} isn't really .rtf.")
    return _without_markup(source, source.text)


def _embedded_text(part: Source) -> str:
    """A part of a Word file that is a document of its own."""
    if part.kind in ("mht", "mhtml"):
        page = email.message_from_bytes(part.data, policy=email.policy.default).get_body(("html", "plain"))
        return _without_markup(part, page.get_content() if page else part.text)
    if part.kind == "docx":
        from summarizers.files.word.body import read_word

        return read_word(part, None)
    if part.kind in ("txt", "rtf", "html", "htm", "xhtml"):
        return _without_markup(part, part.text)
    raise InputError(f"{part.name} can't be read. Save the document as PDF.")


def _without_markup(source: Source, text: str) -> str:
    text = _PICTURE_DATA.sub("", text)
    if len(text) > MAX_MARKUP_CHARACTERS:
        raise InputError(
            f"{source.name} has more than the limit of {MAX_MARKUP_CHARACTERS:,} characters of markup."
        )
    if _RTF_OBJECT.search(text):
        raise InputError(f"{source.name} has an embedded object that can't be read. Save it as PDF.")
    return visible(text).text
