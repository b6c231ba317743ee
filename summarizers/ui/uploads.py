"""Takes files from a visitor. They arrive inside an event, so the server never writes them to disk."""

import base64
from collections.abc import Callable, Sequence
from typing import Any

import gradio as gr

from summarizers import InputError
from summarizers.batch import DOCUMENTS, Source, read_document
from summarizers.ui.inputs import QUICK, AnswerBoxes
from summarizers.ui.markup import alert, escape, panel

# As base64, this fits the limit on a request.
MAX_UPLOAD_BYTES = 20_000_000
_NAMES_SHOWN = 3


class FilePicker:
    """The server draws the names of the files, so the page never shows one that the server lacks."""

    def __init__(self, label: str, kinds: Sequence[str], elem_id: str, *, multiple: bool = False) -> None:
        self._label, self._accept, self._multiple = label, ",".join(f".{kind}" for kind in kinds), multiple
        self.panel = panel(self.view(), script="upload.js", elem_id=elem_id)

    def view(self, sources: Sequence[Source] = (), *, removable: bool = False) -> str:
        names = ", ".join(source.name for source in sources[:_NAMES_SHOWN])
        names += f" and {len(sources) - _NAMES_SHOWN} more" * (len(sources) > _NAMES_SHOWN)
        remove = ' <button type="button" class="mb-save">Clear</button>' * removable
        return (
            f'<div class="mb-card mb-upload"><label>{self._label} <input type="file" accept="{self._accept}" '
            f'data-limit="{MAX_UPLOAD_BYTES}" style="color: transparent; width: 9.5em" '
            f"{'multiple' * self._multiple}></label>"
            + f'<p role="status"><b>{escape(names)}</b>{remove}</p>' * bool(sources)
            + "</div>"
        )


def sent_files(event: gr.EventData) -> list[Source]:
    if event.too_big:
        raise InputError(
            f"The page takes up to {MAX_UPLOAD_BYTES // 10**6} MB. Split it, or use the command line."
        )
    return [Source(name, base64.b64decode(data)) for name, data in event.sent]


class DocumentPicker(FilePicker):
    """`fill` takes the texts by file name, and the values of `inputs`, and gives those of `outputs`."""

    def __init__(
        self,
        task: str,
        inputs: list[Any],
        outputs: list[Any],
        fill: Callable[..., list[Any]],
        *,
        multiple: bool = False,
    ) -> None:
        label = "Or read documents" if multiple else "Or read a document"
        super().__init__(label, DOCUMENTS, f"{task}-document", multiple=multiple)

        def read(event: gr.EventData, *values: Any) -> list[Any]:
            try:
                sources = sent_files(event)
                return [self.view(sources), *fill({one.name: read_document(one) for one in sources}, *values)]
            except InputError as error:
                return [self.view() + alert(str(error)), *[gr.skip()] * len(outputs)]

        self.event = self.panel.upload(
            read, inputs, [self.panel, *outputs], trigger_mode="always_last", **QUICK
        )


def document_picker(task: str, box: gr.Textbox) -> DocumentPicker:
    """Puts a document's text in `box`, where the user sees what was read and can correct it."""
    return DocumentPicker(task, [], [box], lambda texts: list(texts.values())[:1])


def answers_picker(answers: AnswerBoxes) -> DocumentPicker:
    """Adds each document as an answer. One that is chosen again replaces its earlier text."""

    # Only hashes are kept, so that no text outlives its case.
    def fill(texts: dict[str, str], earlier: dict[int, int], *typed: str) -> list[Any]:
        replaced = {earlier.get(hash(name)) for name in texts}
        kept = [text for text in typed if text and text.strip() and hash(text) not in replaced]
        if len(kept) + len(texts) > answers.MOST:
            raise InputError(f"This tab takes up to {answers.MOST} answers. The Batch tab takes more.")
        known = earlier | {hash(name): hash(text) for name, text in texts.items()}
        return [known, *answers.showing([*kept, *texts.values()])]

    earlier = gr.State({})
    return DocumentPicker(
        "answers", [earlier, *answers.boxes], [earlier, *answers.outputs], fill, multiple=True
    )
