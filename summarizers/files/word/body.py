"""The text of a Word file's body, with its tables and controls marked."""

import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import PurePosixPath

import docx
from docx.oxml import parse_xml

from summarizers.errors import InputError
from summarizers.files.sources import Source
from summarizers.files.word.controls import UNCHOSEN, content_control, form_field
from summarizers.files.word.styles import Element, W, WordStyles, is_on, value
from summarizers.text.markup.marks import BLANK, HEADER_END, SPANNED, marked_table
from summarizers.text.markup.symbols import in_font, power_sign

_R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_DRAWN_TEXT = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SKIPPED = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "rt", "sectPr"}
_MATH_OPENINGS = {"sup": "^", "den": "/"}
_UNCHOSEN_IN_SENTENCE = re.compile(rf"{UNCHOSEN} *+[a-z]")
_MOST_COLUMNS = 63

EmbeddedReader = Callable[[Source], str]


def read_word(source: Source, read_embedded: EmbeddedReader | None) -> str:
    """Without `read_embedded`, a file that has a document within it is refused."""
    source.archive()
    reader = _BodyReader(source, read_embedded)
    text = reader.text(reader.document.element.body) + reader.notes()
    if reader.fields and not reader.fields[-1].is_shown:
        raise InputError(f"{source.name} is damaged: one of its fields has no end.")
    if _UNCHOSEN_IN_SENTENCE.search(text):
        raise InputError(f"{source.name} has a sentence with a drop-down in which nothing is chosen.")
    text = re.sub(r"\n{3,}", "\n\n", re.sub(f"[{UNCHOSEN}{BLANK}]+", BLANK, text))
    source.check_length(len(text) // 2)  # the marks of many empty cells
    return _with_tabbed_tables(text)


def _with_tabbed_tables(text: str) -> str:
    """Lines with the same number of tabs, two or more, are a table that was typed."""
    parts = []
    for tabs, group in groupby(text.split("\n"), lambda line: line.rstrip().count("\t")):
        lines = list(group)
        is_table = tabs > 1 and len(lines) > 1 and not all(line.startswith("\t") for line in lines)
        parts.append(
            marked_table(line.rstrip().split("\t") for line in lines) if is_table else "\n".join(lines)
        )
    return "\n".join(parts)


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _within(parent: Element, name: str) -> Iterator[Element]:
    """Its children of that name, also those that a control wraps."""
    for child in parent:
        if _name(child) == name:
            yield child
        elif _name(child) in ("sdt", "sdtContent", "customXml"):
            yield from _within(child, name)


@dataclass
class _Field:
    """A field's code comes first, and isn't shown. Nor is its result, if its settings say what it shows."""

    has_own_text: bool
    is_typed_in: bool
    is_shown: bool = False


class _BodyReader:
    def __init__(self, source: Source, read_embedded: EmbeddedReader | None) -> None:
        self.source, self.read_embedded = source, read_embedded
        self.document = docx.Document(io.BytesIO(source.data))
        self.styles = WordStyles(self.document.styles.element)
        self.has_background = self.document.element.find(f"{W}background") is not None
        self.fields: list[_Field] = []
        self.floating: list[str] = []
        self.cited: set[tuple[str, str]] = set()
        self.last, self.was_raised, self.length = "", False, 0

    def text(self, parent: Element, style: str | None = None) -> str:
        return "".join(self._element(child, style) for child in parent)

    def notes(self) -> str:
        parts = self.document.part.rels.values()
        holders = [
            parse_xml(part.target_part.blob)
            for part in parts
            if part.reltype.endswith(("/footnotes", "/endnotes"))
        ]
        notes = (
            note for holder in holders for note in holder if (_name(note), note.get(f"{W}id")) in self.cited
        )
        return "".join(f"\n{self.text(note).lstrip()}" for note in notes)

    def _element(self, element: Element, style: str | None) -> str:
        match name := _name(element):
            case _ if name in _SKIPPED:
                return ""
            case "p":
                return self._paragraph(element)
            case "r":
                return self._run(element, style)
            case "tbl":
                return self._table(element)
            case "sdt" if (shown := content_control(element)) is not None:
                is_line = element.find(f"{W}sdtContent//{W}p") is not None
                return shown + "\n" * is_line
            case "AlternateContent":
                return self.text(element[0], style)
            case "txbxContent":
                text = self.text(element)
                self.floating.append(text)
                return ""
            case "altChunk" | "OLEObject" | "control":
                return self._counted(self._embedded(element))
            case "relIds":
                return self._counted(self._diagram(element))
        inner = self.text(element, style)
        return inner and _MATH_OPENINGS.get(name, "") + inner

    def _paragraph(self, paragraph: Element) -> str:
        self.last, outer, self.floating = "", self.floating, []
        text = self.text(paragraph, value(paragraph, "pPr/pStyle"))
        # A text box may be anchored in the middle of a sentence.
        boxes, self.floating = "".join(self.floating), outer
        bullet = "- " * (self.styles.is_list(paragraph) and bool(text.strip()))
        # A paragraph whose end is deleted or hidden runs on into the next.
        runs_on = value(paragraph, "pPr/rPr/del") is not None or is_on(value(paragraph, "pPr/rPr/vanish"))
        return bullet + text + ("" if runs_on and not text.endswith(".") else "\n") + boxes

    def _run(self, run: Element, style: str | None) -> str:
        look, parts = self.styles.look(run, style), []
        is_seen = not look.is_gone and not (look.is_white and self._is_on_paper(run))
        for child in run:
            name = _name(child)
            shown = self._field_edge(child) if name == "fldChar" else ""
            if not is_seen or (not shown and self.fields and not self.fields[-1].is_shown):
                continue
            if name in ("t", "sym"):
                typed = chr(int(child.get(f"{W}char"), 16)) if name == "sym" else child.text or ""
                shown = in_font(typed, child.get(f"{W}font", look.font))
                if self.fields and self.fields[-1].is_typed_in and shown and not shown.strip("\u2002"):
                    shown = BLANK
                sign = power_sign(self.last, shown) if look.is_raised and not self.was_raised else ""
                shown, self.last, self.was_raised = self._counted(sign + shown), shown, look.is_raised
            elif name in ("footnoteReference", "endnoteReference"):
                self.cited.add((name.removesuffix("Reference"), child.get(f"{W}id")))
            elif name != "fldChar":
                shown = _SIGNS.get(name) or self._element(child, style)
            parts.append(shown)
        return "".join(parts)

    def _is_on_paper(self, run: Element) -> bool:
        """Whether nothing could give it a darker ground."""
        holders = list(run.iterancestors(f"{W}p", f"{W}tc", f"{W}txbxContent"))
        return not self.has_background and len(holders) == 1 and value(holders[0], "pPr/shd") is None

    def _field_edge(self, edge: Element) -> str:
        kind = edge.get(f"{W}fldCharType")
        if kind == "begin":
            shown = form_field(edge)
            is_in_code = bool(self.fields) and not self.fields[-1].is_shown
            self.fields.append(_Field(shown is not None or is_in_code, edge.find(f"{W}ffData") is not None))
            return "" if is_in_code else shown or ""
        if self.fields and kind == "separate":
            self.fields[-1].is_shown = not self.fields[-1].has_own_text
        elif self.fields:
            self.fields.pop()
        return ""

    def _table(self, table: Element) -> str:
        rows = [row for row in _within(table, "tr") if value(row, "trPr/del") is None]
        if table.find(f".//{W}tbl") is not None:  # it only lays out the page
            return "".join(f"{self.text(cell)}\n" for row in rows for cell in _within(row, "tc"))
        grid: list[list[str]] = []
        for row in rows:
            texts = [""] * min(int(value(row, "trPr/gridBefore") or 0), _MOST_COLUMNS)
            for cell in _within(row, "tc"):
                control = next(cell.iterancestors(f"{W}sdt", f"{W}tr"))
                text = content_control(control) or self.text(cell)
                if value(cell, "tcPr/vMerge") in ("", "continue") and len(grid) > 1:
                    text = self._counted("".join(grid[-1][len(texts) : len(texts) + 1]))
                spanned = min(int(value(cell, "tcPr/gridSpan") or 1), _MOST_COLUMNS) - 1
                texts += [
                    SPANNED if value(cell, "tcPr/hMerge") in ("", "continue") else text,
                    *SPANNED * spanned,
                ]
            grid.append(texts)
        if (
            len(grid) > 1
            and grid[0]
            and (is_on(value(rows[0], "trPr/tblHeader")) or self._is_bold(rows[0]) > self._is_bold(rows[1]))
        ):
            grid[0][-1] += HEADER_END
        return marked_table(grid)

    def _is_bold(self, row: Element) -> bool:
        return all(
            self.styles.look(run, value(paragraph, "pPr/pStyle")).is_bold
            for paragraph in row.iter(f"{W}p")
            for run in paragraph.iter(f"{W}r")
            if run.findtext(f"{W}t", "").strip()
        )

    def _embedded(self, element: Element) -> str:
        link = self.document.part.rels[element.get(f"{_R}id")]
        if link.is_external or not self.read_embedded:
            raise InputError(
                f"{self.source.name} has a linked or nested part that can't be read. Save it as PDF."
            )
        name = f"{self.source.name}'s embedded part {PurePosixPath(link.target_ref).name}"
        return f"\n{self.read_embedded(Source(name, link.target_part.blob))}\n"

    def _diagram(self, links: Element) -> str:
        data = parse_xml(self.document.part.rels[links.get(f"{_R}dm")].target_part.blob)
        lines = (
            "".join(text.text or "" for text in line.iter(f"{_DRAWN_TEXT}t"))
            for line in data.iter(f"{_DRAWN_TEXT}p")
        )
        return "".join(f"\n{line}\n" for line in lines if line)

    def _counted(self, text: str) -> str:
        self.length += len(text)
        self.source.check_length(self.length)
        return text
