"""What a form's controls show: content controls, and the form fields of older Word."""

from summarizers.files.word.styles import Element, W, is_on, value
from summarizers.text.markup.marks import BLANK, box

_W14 = "{http://schemas.microsoft.com/office/word/2010/wordml}"
# A drop-down with nothing chosen. In the middle of a sentence, it leaves the sense unknown.
UNCHOSEN = "\ufdef"


def content_control(control: Element) -> str | None:
    """None if its own content is what it shows."""
    settings = control.find(f"{W}sdtPr")
    if settings is None:
        return None
    if (checkbox := settings.find(f"{_W14}checkbox")) is not None:
        checked = checkbox.find(f"{_W14}checked")
        return box(ticked=checked is not None and is_on(checked.get(f"{_W14}val", "")))
    if is_on(value(settings, "showingPlcHdr")):
        is_choice = value(settings, "dropDownList") is not None or value(settings, "comboBox") is not None
        return UNCHOSEN if is_choice else BLANK
    return None


def form_field(start: Element) -> str | None:
    """None if the runs that follow its `start` are what it shows."""
    if (checkbox := start.find(f"{W}ffData/{W}checkBox")) is not None:
        checked = value(checkbox, "checked")
        return box(ticked=is_on(value(checkbox, "default") if checked is None else checked))
    if (choices := start.find(f"{W}ffData/{W}ddList")) is not None:
        entries = [entry.get(f"{W}val", "") for entry in choices.iterfind(f"{W}listEntry")]
        chosen = int(value(choices, "result") or value(choices, "default") or 0)
        return "".join(entries[chosen : chosen + 1]).strip() or BLANK
    return None
