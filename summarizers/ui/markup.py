"""Small pieces of HTML. Users' text reaches the page only through `escape`."""

import base64
import html
import io
from collections.abc import Iterable, Sequence
from importlib.resources import files

import gradio as gr

# Beyond HTML's own: these start something in Gradio's templates and translation markers.
_TEMPLATE_SIGNS = {ord(sign): f"&#{ord(sign)};" for sign in "${}`@_\r"}
_NEEDS = {
    "download.js": ("save.js",),
    "table.js": ("download.js", "save.js"),
    "linked.js": ("export.js", "save.js"),
    "impression.js": ("linked.js", "export.js", "save.js"),
}


def escape(text: str) -> str:
    return html.escape(text).translate(_TEMPLATE_SIGNS)


def static(name: str) -> str:
    return files(__package__).joinpath("static", name).read_text(encoding="utf-8")


def styles() -> str:
    """Every style sheet in `static/`. `page.css` is first, so that a view's own sheet can override it."""
    names = {file.name for file in files(__package__).joinpath("static").iterdir()}
    own = sorted(name for name in names - {"page.css"} if name.endswith(".css"))
    return "\n".join(map(static, ["page.css", *own]))


def panel(value: str = "", *, script: str | None = None, elem_id: str | None = None) -> gr.HTML:
    """A place for our own markup, with the listeners of one script in `static/`."""
    code = script and "\n".join(map(static, [script, *_NEEDS.get(script, ())]))
    return gr.HTML(value, js_on_load=code, apply_default_css=False, elem_id=elem_id)


def heading(title: str, about: str, *, level: int = 3, action: str = "") -> str:
    return f'<div class="mb-heading">{action}<h{level}>{title}</h{level}><p>{about}</p></div>'


def download_button(label: str, name: str, file: io.BytesIO, style: str = "mb-copy") -> str:
    """The button carries the file, so the server keeps none. Goes with `download.js`."""
    return (
        f'<button type="button" class="{style}" data-name="{escape(name)}" '
        f'data-file="data:application/octet-stream;base64,{base64.b64encode(file.getvalue()).decode()}">'
        f"{escape(label)}</button>"
    )


def placeholder(text: str) -> str:
    return f'<div class="mb-card mb-placeholder">{static("logo.svg")}<p>{escape(text)}</p></div>'


def alert(text: str) -> str:
    return f'<div class="mb-alert" role="alert">{escape(text)}</div>'


def wish_button(wish: str, label: str) -> str:
    """Asks for more of the case that is shown. Goes with `sheet.js`."""
    return f'<button type="button" class="mb-wish" data-wish="{wish}">{label}</button>'


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def sortable_table(columns: Sequence[str], rows: Iterable[tuple[bool, Sequence[str | int | float]]]) -> str:
    """Each row is whether to stress it, and its cells. Goes with `table.js`."""
    head = "".join(f'<th scope="col"><button type="button">{escape(name)}</button></th>' for name in columns)
    body = "".join(
        f'<tr class="{"mb-chosen" if stressed else ""}">{"".join(map(_cell, cells))}</tr>'
        for stressed, cells in rows
    )
    return f'<div class="mb-table"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'


def _cell(value: str | int | float) -> str:
    if isinstance(value, str):
        return f'<td class="{"mb-long" if len(value) > 45 else ""}">{escape(value)}</td>'
    shown = value if isinstance(value, int) else f"{value:.3g}"
    return f'<td class="mb-number" data-value="{value}">{shown}</td>'
