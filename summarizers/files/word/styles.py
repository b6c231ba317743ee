"""How a run of text looks, by its own settings and those of its styles."""

from dataclasses import dataclass
from typing import Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
Element = Any
_MOST_INHERITED = 20


def value(element: Element | None, path: str) -> str | None:
    """The `val` of the setting at `path`: "" if it has none, and None if it isn't set."""
    setting = None if element is None else element.find(W + path.replace("/", f"/{W}"))
    return None if setting is None else setting.get(f"{W}val", "")


def is_on(setting: str | None) -> bool:
    return setting not in (None, "0", "false", "off")


@dataclass(frozen=True)
class RunLook:
    is_gone: bool
    is_white: bool
    is_raised: bool
    is_bold: bool
    font: str


class WordStyles:
    def __init__(self, styles: Element) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in styles.iter(f"{W}style")}
        self._inherited: dict[str | None, dict[str, Any]] = {}

    def look(self, run: Element, paragraph_style: str | None) -> RunLook:
        own = self._of_style(paragraph_style) | self._of_style(value(run, "rPr/rStyle")) | _settings(run)
        return RunLook(
            is_gone=any(is_on(own.get(name)) for name in ("vanish", "strike", "dstrike")),
            is_white=own.get("color", "").upper() == "FFFFFF" and not {"shd", "highlight"} & own.keys(),
            is_raised=own.get("vertAlign") == "superscript" or own.get("position", "0")[:1] not in "0-",
            is_bold=is_on(own.get("b")),
            font=own.get("rFonts", ""),
        )

    def is_list(self, paragraph: Element) -> bool:
        numbering = value(paragraph, "pPr/numPr/numId")
        style = value(paragraph, "pPr/pStyle") or ""
        inherited = None if style.startswith("Heading") else self._of_style(style).get("numId")
        return is_on(inherited if numbering is None else numbering)

    def _of_style(self, name: str | None) -> dict[str, Any]:
        if name not in self._inherited:
            settings: dict[str, Any] = {}
            style = self._styles.get(name)
            for _ in range(_MOST_INHERITED):  # a damaged file's styles may form a loop
                if style is not None:
                    settings = _settings(style) | settings
                    style = self._styles.get(value(style, "basedOn"))
            self._inherited[name] = settings
        return self._inherited[name]


def _settings(holder: Element) -> dict[str, Any]:
    settings = {
        str(setting.tag).removeprefix(W): setting.get(f"{W}val", setting.get(f"{W}ascii", ""))
        for setting in holder.iterfind(f"{W}rPr/*")
    }
    if holder.tag == f"{W}style":
        paragraph = {"shd": value(holder, "pPr/shd"), "numId": value(holder, "pPr/numPr/numId")}
        settings |= {name: setting for name, setting in paragraph.items() if setting is not None}
    return settings
