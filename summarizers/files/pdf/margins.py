"""Takes running headers and footers off the pages."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from itertools import pairwise

from summarizers.files.pdf.pages import PrintedPage
from summarizers.files.pdf.words import PrintedLine, text_of
from summarizers.text.lines import ENDS_SENTENCE, dangles

_MARGIN_SHARE = 0.2
_OUTER_SHARE = 0.085
# No body reaches this far out.
_EDGE_SHARE = 0.065
_MOST_LINES = 6
_PAGE_NUMBER = re.compile(
    r"\bpage:? ?\d+ ?(?:(?:of|/) ?\d+|$)|^[-– ]*\d{1,3}(?: ?(?:of|/) ?\d{1,3})?[-– ]*$", re.IGNORECASE
)
_RECORD = re.compile(
    r"\b(?:MRN|DOB|NHS)\b|(?i:date of birth|accession|(?:record|hospital) (?:no|number)\b)"
    r"|(?i:patient(?: name| id|:))"
    # What a browser prints there.
    r"|^(?:https?|file)://|^[\d/.-]{6,10},? \d\d?:\d\d"
)


def remove_running_lines(pages: Sequence[PrintedPage]) -> list[str]:
    """Also takes out any other margin that interrupts a sentence, and returns the text of those."""
    # A full page may leave no gap before a footer that another page shows for one.
    seen = _counted_keys([(_margin(page, at_top=True), _margin(page, at_top=False)) for page in pages])
    margins = [
        [_margin(page, at_top=at_top, is_known=partial(_is_among, seen, number)) for at_top in (True, False)]
        for number, page in enumerate(pages)
    ]
    counts = _counted_keys(margins)
    for number, (page, both) in enumerate(zip(pages, margins, strict=True)):
        for margin in both:
            repeats = [
                any(counts[key] >= max(2, len(pages) / 4) for key in _keys(line, number)) for line in margin
            ]
            running = {
                id(line)
                for place, line in enumerate(margin)
                if _is_paperwork(page, line)
                or (repeats[place] and _is_in_running_block(page, margin, repeats, place))
            }
            page.lines = [line for line in page.lines if id(line) not in running]
    return [text for before, after in pairwise(pages) for text in _take_interruptions(before, after)]


def _counted_keys(margins: Sequence[Sequence[list[PrintedLine]]]) -> Counter[tuple[str, int]]:
    """On how many pages each is found."""
    return Counter(
        key
        for number, both in enumerate(margins)
        for key in {key for margin in both for line in margin for key in _keys(line, number)}
    )


def _is_among(keys: Container[tuple[str, int]], page: int, line: PrintedLine) -> bool:
    return any(key in keys for key in _keys(line, page))


def _is_paperwork(page: PrintedPage, line: PrintedLine) -> bool:
    """What shows a header or footer for one even where there is no second page to repeat it."""
    text = text_of(line)
    is_record = _RECORD.search(text) and not re.search(r"\b(?:exam|study|procedure)\w*:", text, re.IGNORECASE)
    return bool(_PAGE_NUMBER.search(text) or (is_record and _depth(page, line) < _OUTER_SHARE))


def _is_apart(one: PrintedLine, other: PrintedLine) -> bool:
    return abs(one[0].baseline - other[0].baseline) > 1.9 * max(one[0].size, other[0].size)


def _depth(page: PrintedPage, line: PrintedLine) -> float:
    """How far in from the nearer edge it is, as a share of the page."""
    return min(line[0].baseline, page.height - line[0].baseline) / page.height


def _margin(
    page: PrintedPage, *, at_top: bool, is_known: Callable[[PrintedLine], bool] = lambda line: False
) -> list[PrintedLine]:
    """The lines near an edge, outermost first, that a gap or their very place sets apart from the body."""
    lines, count = page.lines if at_top else page.lines[::-1], 0
    for place, line in enumerate(lines[:_MOST_LINES]):
        if _depth(page, line) > _MARGIN_SHARE or (line[0].baseline < page.height / 2) != at_top:
            break
        is_numbered = "page" in text_of(line).lower() and _PAGE_NUMBER.search(text_of(line))
        if (
            _depth(page, line) < _EDGE_SHARE
            or is_numbered
            or is_known(line)
            or any(_is_apart(line, inner) for inner in lines[place + 1 : place + 2])
        ):
            count = place + 1
    return lines[:count]


def _is_in_running_block(
    page: PrintedPage, margin: list[PrintedLine], repeats: list[bool], place: int
) -> bool:
    """Two pages of a body may well open on the same sentence or heading, so those must lie further out."""
    text = text_of(margin[place])
    is_prose = text.endswith(":") or bool(ENDS_SENTENCE.search(text))
    is_outermost = all(repeats[:place]) or _depth(page, margin[place]) < _EDGE_SHARE
    is_footer = margin[place][0].baseline > page.height / 2 and all(repeats)
    return is_outermost and (not is_prose or is_footer or _depth(page, margin[place]) < _OUTER_SHARE)


def _keys(line: PrintedLine, page: int) -> Iterator[tuple[str, int]]:
    """What a running line has in common with those of other pages, where one number may count the pages."""
    text, level = text_of(line)[:300], round(line[0].baseline / 6)
    yield text, level
    for number in re.finditer(r"(?<![\d.])\d{1,4}(?![\d.]| ?[cm]m)", text):
        yield f"{text[: number.start()]}#{int(number[0]) - page}{text[number.end() :]}", level


def _take_interruptions(before: PrintedPage, after: PrintedPage) -> list[str]:
    for foot in (_outer_block(before, at_top=False), []):
        for head in (_outer_block(after, at_top=True), []):
            above, below = before.lines[: len(before.lines) - len(foot)], after.lines[len(head) :]
            if not (above and below) or ENDS_SENTENCE.search(last := text_of(above[-1])):
                continue
            if (dangles(last) or below[0][0].text[0].islower()) and not (
                head and head[0][0].text[0].islower()
            ):
                before.lines, after.lines = above, below
                return [text_of(line) for line in [*reversed(foot), *head]]
    return []


def _outer_block(page: PrintedPage, *, at_top: bool) -> list[PrintedLine]:
    margin = _margin(page, at_top=at_top)
    block = margin[
        : next((at + 1 for at, pair in enumerate(pairwise(margin)) if _is_apart(*pair)), len(margin))
    ]
    is_open = block and not at_top and dangles(text_of(block[0]))
    return block if block and not is_open and _depth(page, block[0]) < _OUTER_SHARE else []
