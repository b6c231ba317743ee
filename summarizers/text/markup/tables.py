"""Reads a table's cell with its row's label and its column's heading: "Left kidney: 9 mm stone"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from summarizers.text.lines import LIST_MARKER
from summarizers.text.markup.marks import (
    ANSWERS,
    BLANK,
    CELL_BREAK,
    FORM_WORDS,
    HEADER_END,
    NEXT_CELL,
    SIDES,
    SPANNED,
    TABLE_END,
    TICKED,
    UNTICKED,
)
from summarizers.text.offsets import Edit, MappedText

_ROW = re.compile(r"^ *+[^\n]++", re.MULTILINE)
_MARKS = NEXT_CELL + HEADER_END + SPANNED + CELL_BREAK + TABLE_END
_CELL_LINE = re.compile(f"[^{_MARKS} ](?:[^{_MARKS}]*[^{_MARKS} ])?")
_WORD = re.compile(r"[^\W\d_]+")
_PLAIN_TICKS = frozenset("xX✓✔✗✘√🗸🗶🗴")
_TICK = re.compile(rf"[{''.join(sorted(_PLAIN_TICKS))}×●•+{TICKED}]|\[[xX]\]")
_NO_TICK = re.compile(rf"[-–—{UNTICKED}{BLANK}]?|\[ ?\]")
_OWN_LABEL = re.compile(r"[^\W\d][^:]{0,40}: ")
_MOST_HEADING_CHARACTERS = 40
_MOST_LABEL_CHARACTERS = 80
_MOST_LABEL_WORDS = 4


@dataclass(frozen=True)
class _Cell:
    lines: list[re.Match[str]]
    is_spanned: bool

    @property
    def text(self) -> str:
        return " ".join(line[0] for line in self.lines)


@dataclass(frozen=True)
class _Row:
    start: int
    end: int
    cells: list[_Cell]
    is_styled_as_header: bool

    @property
    def names(self) -> list[str]:
        """Its cells as headings, each over all the columns that it spans."""
        names: list[str] = []
        for cell in self.cells:
            names.append(names[-1] if cell.is_spanned and names else cell.text.rstrip(":?"))
        return names


_Piece = tuple[str, re.Match[str], str]
"""What goes before a line of a cell, that line, and what stands in its place, if anything."""


def without_tables(text: MappedText) -> MappedText:
    text = text.edited(edit for table in _tables(text.text) for edit in _edits(table))
    return text.sub(re.compile(f"[{_MARKS}]"), lambda mark: "\n" * (mark[0] == CELL_BREAK))


def has_bare_ticks(text: str) -> bool:
    """Whether a table has a tick in one of several columns whose headings can't be found."""
    return any(
        header == [] and len(row.cells) > 2 and any(cell.text in _PLAIN_TICKS for cell in row.cells[1:])
        for table in _tables(text)
        for row, header in _with_headers(table)
    )


def _tables(text: str) -> list[list[_Row]]:
    lines = groupby(_ROW.finditer(text) if NEXT_CELL in text else (), lambda line: NEXT_CELL in line[0])
    return [list(map(_read_row, rows)) for is_table, rows in lines if is_table]


def _read_row(line: re.Match[str]) -> _Row:
    cells, start = [], line.start()
    for cell in line[0].split(NEXT_CELL):
        cells.append(_Cell(list(_CELL_LINE.finditer(line.string, start, start + len(cell))), SPANNED in cell))
        start += len(cell) + 1
    return _Row(*line.span(), cells, HEADER_END in line[0])


def _with_headers(rows: Sequence[_Row]) -> Iterator[tuple[_Row, list[str] | None]]:
    """Each row with its columns' headings, if they are known. A header itself comes with None."""
    header: list[str] = []
    is_top, follows_header = True, False
    for index, row in enumerate(rows):
        below = rows[index + 1 : index + 3]
        if _is_header(row, below, is_top=is_top or (follows_header and _has_spans(rows[index - 1]))):
            above = header if follows_header and len(header) == len(row.cells) else [""] * len(row.cells)
            header = [" ".join(dict.fromkeys(names)).strip() for names in zip(above, row.names, strict=True)]
            is_top, follows_header = False, True
            yield row, None
        else:
            is_title = len(set(row.names)) == 1 and _has_spans(row)
            is_top, follows_header = is_top and is_title, False
            yield row, [] if is_title or len(header) != len(row.cells) else header


def _edits(rows: Sequence[_Row]) -> Iterator[Edit]:
    label = ""
    for row, header in _with_headers(rows):
        if header is None:
            label, pieces = "", _in_order([], [])
        elif not header:
            pieces = _in_order(row.cells, [""] * len(row.cells))
        elif any(_sides(header)) or _are_choices(header) or _is_ticked(row):
            column = next(
                (at for at, side in enumerate(_sides(header)) if not (side or _answer(header[at]))), None
            )
            label = "" if column is None else row.cells[column].text.rstrip(":?") or label
            pieces = _cell_by_cell(row, header, column, label)
        else:
            pieces = _in_order(row.cells, header)
        end = row.start
        for before, line, instead in pieces:
            yield (end, line.end(), before + instead) if instead else (end, line.start(), before)
            end = line.end()
        yield end, row.end, ""


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _side(heading: str) -> str:
    """ "right", "left" or another side, if it names one. The L of "mmol/L" or "L4" is none."""
    sides = [word for word in heading.lower().replace(".", " ").split() if word.strip("()") in SIDES]
    word = sides[0].strip("()") if len(sides) == 1 else ""
    return next((side for side in ("right", "left") if word in FORM_WORDS[side]), word)


def _sides(header: Sequence[str]) -> list[str]:
    """Each column's side, if both have columns. Alone, the L of "Volume (L)" is none."""
    sides = list(map(_side, header))
    return sides if {"right", "left"} <= set(sides) else [""] * len(header)


def _answer(heading: str) -> str:
    """ "yes" or "no", if that is all that it says apart from a side."""
    words = [word for word in _words(heading) if word not in SIDES]
    if words[:1] == ["not"] and len(words) == 2:
        return "no"
    return next((kind for kind in ("yes", "no") if len(words) == 1 and words[0] in FORM_WORDS[kind]), "")


def _are_choices(names: Sequence[str]) -> bool:
    return {"yes", "no"} <= set(map(_answer, names))


def _has_spans(row: _Row) -> bool:
    return any(cell.is_spanned for cell in row.cells)


def _is_ticked(row: _Row) -> bool:
    """A lone "+" or "-" is a result, unless the headings are choices."""
    return any(
        (_TICK.fullmatch(cell.text) and cell.text != "+") or cell.text in set(UNTICKED)
        for cell in row.cells[1:]
    )


def _is_header(row: _Row, below: Sequence[_Row], *, is_top: bool) -> bool:
    """A header is no statement, and goes. So a row that may be one stays."""
    names = row.names
    if not any(len(other.cells) == len(names) for other in below) or _is_ticked(row):
        return False
    if max(map(len, names)) > _MOST_HEADING_CHARACTERS or len(set(names)) == 1:
        return False
    headings = FORM_WORDS["empty_headings"] | FORM_WORDS["headings"]
    is_plain = [set(_words(name)) <= headings | SIDES for name in names]
    rests = {" ".join(word for word in _words(name) if word not in SIDES) for name in names if _side(name)}
    if any(_sides(names)) and len(rests) <= len(list(filter(_side, names))) / 2:
        return (is_top or is_plain[0]) and not any(re.search(r"\d", name) for name in names if _side(name))
    is_ticked_below = any(map(_is_ticked, below))
    if _are_choices(names):
        if is_top:
            return is_ticked_below or is_plain[0] or len(names) == 2
        return is_ticked_below or names[0].lower() in FORM_WORDS["empty_headings"]
    if not is_top or not all(names[1:]):
        return False
    if is_ticked_below:
        return len(names) > 2 or is_plain[0]
    if len(names) == 2 or any(name.lower() in ANSWERS | FORM_WORDS["grades"] for name in names[1:]):
        return all(name.lower() in FORM_WORDS["empty_headings"] for name in names)
    known = sum(bool(_words(name)) and set(_words(name)) <= headings for name in names)
    return row.is_styled_as_header or not names[0] or known > len(names) / 2


def _telling(heading: str) -> str:
    return "" if heading.lower() in FORM_WORDS["empty_headings"] else heading


def _in_order(cells: Sequence[_Cell], header: Sequence[str]) -> Iterator[_Piece]:
    """ "Right: Length: 11 cm; Stones: none"."""
    filled = [(column, cell) for column, cell in enumerate(cells) if cell.lines]
    for place, (column, cell) in enumerate(filled):
        name = _telling(header[column])
        joint = _joint(filled[place - 1][1], cell, is_first=place == 1, is_named=bool(name)) if place else ""
        yield joint + (name and name + (": " if column else " ")), cell.lines[0], ""
        yield from (("\n", line, "") for line in cell.lines[1:])


def _joint(before: _Cell, cell: _Cell, *, is_first: bool, is_named: bool) -> str:
    if before.text in set(TICKED + UNTICKED) or LIST_MARKER.fullmatch(f"{before.text} "):
        return " "
    # Cells that lay out a page are no label and value.
    if len(before.lines) > 1 or (cell.text[-1] == ":" and not is_named):
        return "\n"
    if before.text[-1] in ":.,;":
        return " "
    if _OWN_LABEL.match(before.text) and _OWN_LABEL.match(cell.text):
        return "\n"
    is_answer = cell.text.lower() in ANSWERS and before.text.lower() not in ANSWERS and not is_named
    return ": " if is_first or is_answer else "; "


def _cell_by_cell(row: _Row, header: Sequence[str], labels: int | None, label: str) -> Iterator[_Piece]:
    """Each cell is a statement of its own, so that one side's "none" can't deny the other's finding."""
    if len(label) > _MOST_LABEL_CHARACTERS:
        yield from _in_order(row.cells, header)
        return
    corner = "" if labels is None else _telling(header[labels])
    subject = label if corner.lower() in label.lower() else f"{label} {corner.lower()}".strip()
    sides = _sides(header)
    joint, lists_findings = "", labels is None and _are_choices(header)
    for column, (cell, name) in enumerate(zip(row.cells, header, strict=True)):
        if column == labels or _NO_TICK.fullmatch(cell.text):
            continue
        spans_on = column + 1 < len(header) and row.cells[column + 1].is_spanned
        side = "both" if spans_on and sides[column + 1] not in ("", sides[column]) else sides[column]
        rest = " ".join(word for word in name.split() if not (side and _side(word)))
        says_no = _answer(cell.text) == "no"
        is_tick = _TICK.fullmatch(cell.text) or (_answer(name) and cell.text.lower() in ("yes", "y"))
        if says_no and _answer(name) == "no" and cell.text.lower() != rest.lower():
            continue
        is_value = is_tick or _answer(name)
        about = [side.replace("both", "bilateral").title(), subject, "" if is_value else _telling(rest)]
        opening = " ".join(filter(None, about))
        for line in cell.lines:
            if lists_findings:
                yield joint, line, f"{line[0]}: {rest}"
            elif is_tick:
                yield f"{joint}{opening}: ", line, rest or "Present"
            else:
                choice = f"{rest}, " if _answer(name) == "no" and not says_no else ""
                yield f"{joint}{opening and opening + ': '}{choice}", line, ""
            joint = "\n\n"
    # A label with no answer states nothing, but a remark across the row does.
    if not joint and labels is not None and (len(label.split()) > _MOST_LABEL_WORDS or label.endswith(".")):
        yield from _in_order(row.cells[labels : labels + 1], [""])
