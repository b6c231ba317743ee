"""Takes off the markup that hospital systems export, and leaves what a reader would see."""

from summarizers.text.markup.boxes import without_boxes
from summarizers.text.markup.hl7 import without_hl7
from summarizers.text.markup.html import without_html
from summarizers.text.markup.markdown import without_markdown
from summarizers.text.markup.rtf import without_rtf
from summarizers.text.markup.tables import without_tables
from summarizers.text.offsets import MappedText


def without_markup(text: MappedText) -> MappedText:
    """From the outside in: an HL7 field may carry RTF or HTML."""
    return without_form_marks(without_markdown(without_html(without_rtf(without_hl7(text)))))


def without_form_marks(text: MappedText) -> MappedText:
    """Reads the tables and check boxes that `marks` describes."""
    return without_boxes(without_tables(text))
