"""What each kind of markup or document leaves in its text for `tables` and `boxes` to read.

The marks are Unicode's noncharacters, which no text has a use for.
"""

from collections.abc import Iterable, Sequence

from summarizers.text.rules import word_lists

NEXT_CELL = "\ufdd0"
HEADER_END = "\ufdd1"
# The whole content of a cell that the one on its left reaches over.
SPANNED = "\ufdd2"
CELL_BREAK = "\ufdd3"
TABLE_END = "\ufdd4"
# A form's field that nobody filled in.
BLANK = "\ufdd5"

# A word processor's symbol fonts give the rarer ones.
TICKED = "☒☑⊠⌧🗹🗷🗵⮽🞊◉"
UNTICKED = "☐□◻❏❑❒🞎🞏🞐🗆⭘"

FORM_WORDS = word_lists(__package__, "forms")
SIDES = FORM_WORDS["right"] | FORM_WORDS["left"] | FORM_WORDS["other_sides"]
ANSWERS = FORM_WORDS["yes"] | FORM_WORDS["no"] | FORM_WORDS["other_answers"]


def box(*, ticked: bool) -> str:
    return f" {TICKED[0] if ticked else UNTICKED[0]} "


def marked_table(rows: Iterable[Sequence[str]]) -> str:
    lines = (NEXT_CELL.join(cell.strip().replace("\n", CELL_BREAK) for cell in row) for row in rows)
    return "\n\n".join(lines) + f"\n{TABLE_END}\n"
