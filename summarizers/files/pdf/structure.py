"""What PDFium passes over in silence: damage to a page, and what was entered in its form."""

import logging
import zlib
from collections.abc import Iterator
from typing import Any

from pypdf.filters import ASCII85Decode
from pypdf.generic import ContentStream, StreamObject

from summarizers.files.pdf.glyphs import PageFrame
from summarizers.files.pdf.words import Area, PlacedWord
from summarizers.files.sources import MAX_UNPACKED_BYTES
from summarizers.text.markup.marks import BLANK, box

# Its warnings quote the file.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)

# ISO 32000-1, annex A. pypdf has a name of its own for BI, ID and EI.
_OPERATORS = {
    b"INLINE IMAGE",
    *b"""b B b* B* BDC BMC BT BX c cm CS cs d d0 d1 Do DP EMC ET EX f F f* G g gs h i j J K k l m M MP n q Q
    re RG rg ri s S SC sc SCN scn sh T* Tc Td TD Tf Tj TJ TL Tm Tr Ts Tw Tz v w W W* y ' \"""".split(),
}
_HIDDEN_FLAGS = 0b100010
_PUSH_BUTTON = 1 << 16
_FIELD_TEXT_SIZE = 11


def check_content(page: Any) -> None:
    """Raises if the page's drawing is missing in part. Both libraries would give whatever is left."""
    if "/Contents" in page:
        contents = page["/Contents"]
        _check_drawing(
            list(contents) if isinstance(contents, list) else [contents], page.get("/Resources"), set()
        )


def _check_drawing(parts: list[Any], resources: Any, seen: set[int]) -> None:
    streams = [part.get_object() for part in parts]
    for stream in streams:
        _check_packing(stream)
    whole = StreamObject()
    whole.set_data(b"\n".join(stream.get_data() for stream in streams))
    resources = resources.get_object() if resources else {}
    operations = ContentStream(whole, None).operations
    names = [name for _, name in operations]
    if (
        (b"BX" not in names and set(names) - _OPERATORS)
        or names.count(b"BT") > names.count(b"ET")
        or b"\0" * 32 in whole.get_data() * (b"INLINE IMAGE" not in names)
    ):
        raise ValueError("not a whole drawing")
    for operands, name in operations:
        drawn = resources["/XObject"][operands[0]] if name == b"Do" else None
        if drawn is not None and drawn["/Subtype"] == "/Form" and id(drawn) not in seen:
            seen.add(id(drawn))
            _check_drawing([drawn], drawn.get("/Resources", resources), seen)


def _check_packing(stream: Any) -> None:
    data, filters = stream._data, stream.get("/Filter", [])
    for name in filters if isinstance(filters, list) else [filters]:
        if name == "/ASCII85Decode":
            data = ASCII85Decode.decode(data)
        elif name == "/FlateDecode" and data:
            unpacker = zlib.decompressobj()
            data = unpacker.decompress(data, MAX_UNPACKED_BYTES)
            if not unpacker.eof:
                raise ValueError("cut short")
        else:
            return


def _annotations(page: Any) -> Iterator[Any]:
    for link in (page.get("/Annots") and page["/Annots"]) or []:
        annotation = link.get_object()
        if annotation and "/Rect" in annotation and not _setting(annotation, "/F", 0) & _HIDDEN_FLAGS:
            yield annotation


def _setting(annotation: Any, name: str, default: Any = None) -> Any:
    found = annotation.get_inherited(name, default)
    return found.get_object() if hasattr(found, "get_object") else found


def struck_out(page: Any, frame: PageFrame) -> Iterator[Area]:
    """The strokes of a reviewer's strike-outs."""
    for annotation in _annotations(page):
        if annotation.get("/Subtype") == "/StrikeOut":
            points = list(map(float, _setting(annotation, "/QuadPoints", [])))
            for xs, ys in (
                (points[at : at + 8 : 2], points[at + 1 : at + 8 : 2]) for at in range(0, len(points), 8)
            ):
                area = frame.area([min(xs), min(ys), max(xs), max(ys)])
                level = area.top + 0.55 * (area.bottom - area.top)
                yield area._replace(top=level, bottom=level)


def entered_words(page: Any, frame: PageFrame) -> Iterator[PlacedWord]:
    """Each field's value, and each text typed onto the page, as one word on the first line of its box."""
    for annotation in _annotations(page):
        if text := _entered(annotation):
            area = frame.area(list(map(float, annotation["/Rect"])))
            height = area.bottom - area.top
            baseline = area.top + (height / 2 + 3.5 if height < 2.5 * _FIELD_TEXT_SIZE else _FIELD_TEXT_SIZE)
            right = min(area.right, area.left + 0.6 * _FIELD_TEXT_SIZE * len(text))
            yield PlacedWord(text, area.left + 1, right, baseline, _FIELD_TEXT_SIZE, -1)


def _entered(annotation: Any) -> str:
    if annotation.get("/Subtype") == "/FreeText":
        return _as_text(_setting(annotation, "/Contents"))
    kind = _setting(annotation, "/FT") if annotation.get("/Subtype") == "/Widget" else None
    entered = _setting(annotation, "/V")
    if kind == "/Btn" and not _setting(annotation, "/Ff", 0) & _PUSH_BUTTON:
        return box(ticked=_setting(annotation, "/AS", entered) not in (None, "", "/", "/Off")).strip()
    if kind not in ("/Tx", "/Ch"):
        return ""
    pairs = (option.get_object() for option in _setting(annotation, "/Opt", []))
    labels = {_as_text(pair[0]): _as_text(pair[-1]) for pair in pairs if isinstance(pair, list)}
    values = map(_as_text, entered if isinstance(entered, list) else [entered])
    return ", ".join(labels.get(text, text) for text in values) or BLANK


def _as_text(entry: Any) -> str:
    entry = entry.get_data() if isinstance(entry, StreamObject) else entry
    text = (
        entry.decode("utf-16" if entry[:1] == b"\xfe" else "latin-1") if isinstance(entry, bytes) else entry
    )
    return "\n".join(text.strip().splitlines()) if isinstance(text, str) else ""
