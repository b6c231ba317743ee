"""What the four task tabs share: a form, and a result that belongs to the exact input that made it.

`sheet.js` knows what was submitted and what the controls now hold. It sends one request at a time, each
with the whole input, and dims or hides a result that no longer fits.
"""

import json
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from typing import Any, Literal

import gradio as gr

from summarizers import MedBriefError, Summary
from summarizers.tasks import PAPER_W, SERVER, SERVER_ROLE, TASKS, server_address
from summarizers.ui.check_view import check_view
from summarizers.ui.comparison import side_by_side
from summarizers.ui.inputs import MODEL_WORK, QUICK, example_buttons, text_box
from summarizers.ui.markup import (
    alert,
    escape,
    heading,
    panel,
    placeholder,
    sortable_table,
    static,
    wish_button,
)
from summarizers.ui.uploads import DocumentPicker
from summarizers.ui.work import Work, work_on

ControlRole = Literal["text", "context", "writer", "draft", "method", "setting", "reference"]
"""A change of the first three puts the result out of date, and of a draft its check. The rest redraw it."""

Updates = dict[Any, Any]
"""A value or a `gr.update` for each of some components."""


@dataclass(frozen=True)
class Outcome:
    """What a tab draws. `wishes` holds what the buttons in the result have asked for."""

    work: Work
    result: Any
    method: str
    options: Mapping[str, Any]
    wishes: Mapping[str, Any]


class Sheet:
    """A tab fills `form` and `evidence`, and then calls `connect`. If it `explains`, so does each result."""

    def __init__(self, task: str, *, explains: bool = True) -> None:
        self._name, self._task, self._explains = task, TASKS[task], explains
        self._controls: dict[str, tuple[Any, ControlRole]] = {}
        self._parts: list[Any] = []
        self._boxes: list[gr.Column] = []
        self._compared: Sequence[str] | None = None
        self._examples = tomllib.loads(static("examples.toml"))[task]
        self._example_buttons = example_buttons(example["title"] for example in self._examples)
        self.blank: Updates = {}

    def control(self, name: str, role: ControlRole, control: Any) -> Any:
        self._controls[name] = control, role
        self.blank[control] = "" if control.value is None else control.value
        if role == "text":
            control.elem_classes = ["mb-case-text"]
        return control

    def part(self, component: Any, *classes: str) -> Any:
        """Makes a component part of the result."""
        component.elem_classes = ["mb-result", *classes]
        self._parts.append(component)
        return component

    def box(self, column: gr.Column) -> gr.Column:
        """Hides a column for every result that doesn't show it."""
        self._boxes.append(column)
        return column

    @contextmanager
    def form(self, action: str, waiting: str, script: str = "linked.js") -> Iterator[None]:
        with gr.Row():
            with gr.Column(scale=2, min_width=300):
                yield
                self._buttons(action)
            with gr.Column(scale=3, min_width=300, elem_classes="mb-results") as self.results:
                self._status = panel(_status(waiting), script="sheet.js", elem_id=self._id("status"))
                self._status.elem_classes = ["mb-status"]
                self._check = self.part(
                    panel(script="linked.js", elem_id=self._id("check")), "mb-check-panel"
                )
                self.summary = self.part(panel(script=script, elem_id=self._id("result")))
        self.evidence = self.box(gr.Column(visible=False, elem_classes="mb-evidence"))

    def method_choice(self) -> None:
        methods = self._task.methods
        choices = [(method.title, name) for name, method in methods.local.items()]
        radio = gr.Radio(choices, value=methods.default, label="Method", scale=3, elem_classes="mb-local")
        self.control("method", "method", radio)

    def comparison(self, methods: Sequence[str], noun: str = "summary") -> None:
        """The `methods` run, and their models load, only when someone asks for them.

        The host's quick methods join them.
        """
        added = [name for name, method in self._task.methods.added.items() if not method.slow]
        self._compared = list(dict.fromkeys([*methods, *added]))
        panel(heading("Methods side by side", f"Tinted sentences are in the {noun} above."))
        box = text_box(f"Reference {noun}", placeholder="Optional: paste one to see ROUGE", max_lines=5)
        self.control("reference", "reference", box)
        self._comparison = self.part(panel(elem_id=self._id("comparison")))

    def connect(
        self,
        draw: Callable[[Outcome], Updates],
        picker: DocumentPicker,
        fill: Callable[[Mapping[str, Any]], Updates] = lambda example: {},
    ) -> None:
        """`fill` gives the part of an example that isn't simply the value of a control."""
        self._draw, self._fill = draw, fill
        with self.evidence:
            self._models = self.part(panel(script="table.js", elem_id=self._id("models-used")))
        self.blank[picker.panel] = picker.view()
        self._inputs = [control for control, _ in self._controls.values()]
        roles = [{"name": name, "role": role} for name, (_, role) in self._controls.items()]
        self._status.props.update(task=self._name, controls=roles)
        self._work = gr.State()

        outputs = [self._work, *self._boxes, *self._parts]
        slow = {**MODEL_WORK, "show_progress_on": self._status}
        for event, options in ((self._status.run, slow), (self._status.redraw, QUICK)):
            answered = event(self._answer, self._work, outputs, trigger_mode="multiple", **options)
            self._tell(answered.success, "settle", True)
            self._tell(answered.failure, "settle", False)

        for control in self._inputs:
            self._tell(control.change, "change")
        self._tell(self._submit.click, "submit", True)
        self._tell(self._submit_draft.click, "submit", False)
        self._tell(picker.event.success, "upload")
        self.start_over(self._new.click)
        filled = self._status.fill(
            None, None, self._inputs, js=f"() => sheets.{self._name}.filled()", **QUICK
        )
        self._tell(filled.then, "change")
        _set(self._status.retype, {picker.panel: picker.view()})
        for button, example in zip(self._example_buttons, self._examples, strict=True):
            self._tell(_set(button.click, self._holding(example)).then, "submit", False)

    def open_from(
        self, event: Any, case_of: Callable[[gr.EventData], Mapping[str, Any]], tabs: gr.Tabs
    ) -> None:
        """Has an event bring this tab forward with a case, given as an example is, and submit it."""

        def opened(request: gr.EventData) -> Updates:
            case = case_of(request)
            # Copied, because Gradio empties an update as it sends it.
            updates = {component: copy(value) for component, value in self._holding(case).items()}
            drafts = gr.update(open=bool(case.get("draft")))
            return updates | {self._drafts: drafts, tabs: gr.update(selected=self._name)}

        filled = event(opened, None, [*self.blank, self._drafts, tabs], **QUICK)
        # Gradio draws a tab, and so runs its script, only when it is first shown.
        script = (
            f"async (...values) => {{ while (!window.sheets?.{self._name}) "
            f"await new Promise(requestAnimationFrame); sheets.{self._name}.submit(false, ...values); }}"
        )
        filled.success(None, self._inputs, None, js=script, **QUICK)

    def _holding(self, case: Mapping[str, Any]) -> Updates:
        """The whole tab, with nothing left of the last case."""
        own = {control: case[name] for name, (control, _) in self._controls.items() if name in case}
        return self.blank | own | self._fill(case)

    def start_over(self, event: Any) -> Any:
        """Has an event clear the whole tab."""
        return self._tell(_set(event, self.blank).then, "clear")

    def _id(self, name: str) -> str:
        return f"{self._name}-{name}"

    def _buttons(self, action: str) -> None:
        if address := server_address():
            choices = [("MedBrief", ""), (f"The language model at {address}", SERVER)]
            about = "The language model is sent the text only when you press “Send”. Its summary is checked."
            writer = self.control("writer", "writer", gr.Radio(choices, value="", label="Writer", info=about))
        with gr.Row(elem_classes="mb-submit"):
            self._submit = gr.Button(action, variant="primary", size="lg", scale=2, min_width=180)
            self._new = gr.Button("New case", size="lg", min_width=110)
        if address:
            labels = json.dumps({"": action, SERVER: f"Send to {address}"})
            writer.change(None, writer, self._submit, js=f"(writer) => ({labels})[writer]", **QUICK)
        with gr.Accordion("Check a summary", open=False) as self._drafts:
            hint = "Paste a summary from anywhere, to see where it departs from the text above"
            self.control(
                "draft", "draft", text_box("Summary to check", lines=4, max_lines=10, placeholder=hint)
            )
            self._submit_draft = gr.Button("Check it", size="md")

    def _tell(self, event: Any, call: str, *first: bool) -> Any:
        """Has an event call `sheet.js` with the controls' values. The server takes no part."""
        script = (
            f"(...values) => {{ window.sheets?.{self._name}?.{call}(...{json.dumps(first)}, ...values); }}"
        )
        return event(None, self._inputs, None, js=script, **QUICK)

    def _answer(self, last: Work | None, request: gr.EventData) -> Updates:
        # Made anew each time, because Gradio empties an update as it sends it.
        nothing: Updates = {part: gr.update(value=part.value, visible=part.visible) for part in self._parts}
        nothing |= {self._work: None} | {box: gr.update(visible=False) for box in self._boxes}
        if (values := request.values) is None:
            return nothing
        fields = self._fields(values)
        try:
            work = work_on(self._name, fields, last)
        except MedBriefError as error:
            return nothing | {self.summary: alert(str(error))}
        updates, result = nothing | {self._work: work}, None
        try:
            method = values.get("writer") or values.get("method") or self._task.methods.default
            options = self._options(values)
            result = work.result(method, options, explain=self._explains, may_send=request.may_send)
            outcome = Outcome(work, result, method, options, request.wishes)
            updates |= self._drawn(outcome, values.get("reference"))
        except MedBriefError as error:
            # A method that fails must leave the way to another.
            has_choice = values.get("method", self._task.methods.default) != self._task.methods.default
            updates |= {self.summary: alert(str(error)), self.evidence: gr.update(visible=has_choice)}
        return updates | {self._check: self._checks(work, result, values["draft"])}

    def _fields(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """The boxes of a list are named `field.1`, `field.2` and so on."""
        return {
            field: (values[field] or "")
            if field in self._controls
            else [values[name] or "" for name in self._controls if name.startswith(f"{field}.")]
            for field in self._task.fields + self._task.optional_fields
        }

    def _options(self, values: Mapping[str, Any]) -> dict[str, Any]:
        unit = "sentences" if values.get("unit") == "sentences" else "words"
        return {
            unit: round(self._number("length", values, 0)) or None,
            "w": self._number("w", values, PAPER_W),
        }

    def _number(self, name: str, values: Mapping[str, Any], default: float) -> float:
        """A slider's box is empty, or out of range, while someone types in it."""
        if values.get(name) is None:
            return default
        slider = self._controls[name][0]
        return min(max(values[name], slider.minimum), slider.maximum)

    def _drawn(self, outcome: Outcome, reference: str | None) -> Updates:
        updates = {self.evidence: gr.update(visible=True), **self._draw(outcome)}
        updates[self._models] = _models_view(outcome.result)
        # The choice of method is far below, and outlasts the case.
        if outcome.method != self._task.methods.default:
            updates[self.summary] = (
                f'<p class="mb-card">{escape(self._origin(outcome))}</p>{updates[self.summary]}'
            )
        if self._compared is not None:
            updates[self._comparison] = self._side_by_side(outcome, self._compared, reference or "")
        return updates

    def _origin(self, outcome: Outcome) -> str:
        if outcome.method != SERVER:
            return (
                f"Made by the method “{self._task.methods[outcome.method].title}”, which isn't the default."
            )
        writer = next(model.name for model in outcome.result.models if model.role == SERVER_ROLE)
        return f"Written by {writer} at {server_address()}, and checked against the text."

    def _checks(self, work: Work, result: Any, draft: str | None) -> str:
        """The check of the draft, and that of a report's own impression."""
        source = work.fields[self._task.fields[-1]]
        documents, names = [source], [""]
        if isinstance(source, list):
            documents, names = source, [f"Answer {number + 1}" for number in range(len(source))]
        own = check_view(result.draft, result.audit, documents, names) if result and result.draft else ""
        try:
            checked = work.checked(draft)
            return check_view(*checked, documents, names) + own if checked else own
        except MedBriefError as error:
            return alert(str(error)) + own

    def _side_by_side(self, outcome: Outcome, compared: Sequence[str], reference: str) -> str:
        methods = self._task.methods
        results, more = {methods[outcome.method].title: outcome.result}, ""
        if not outcome.wishes.get("compare"):
            more = wish_button("compare", "Compare methods")
            if not reference.strip():
                return more
        else:
            try:
                for name in (name for name in compared if name != outcome.method):
                    results[methods[name].title] = outcome.work.result(name, outcome.options, explain=False)
            except MedBriefError as error:
                more = alert(str(error))
        return side_by_side(results, outcome.result, reference) + more


def _models_view(result: Summary) -> str:
    if not result.models:
        return heading("Models", "No model had a part in this result.")
    rows = (
        (
            False,
            (own.role, own.name, own.revision or "", f"{own.base} at {own.base_revision}" * bool(own.base)),
        )
        for own in result.models
    )
    about = "What had a part in the summary, and at which revision."
    return heading("Models", about) + sortable_table(("Role", "Name", "Revision", "Adapter on"), rows)


def _set(event: Any, updates: Updates) -> Any:
    """Has an event set components in the browser, so that it is at once, and can't undo later typing."""
    values = list(updates.values())
    script = f"() => ({json.dumps(values if len(values) > 1 else values[0])})"
    return event(None, None, list(updates), js=script, **QUICK)


def _status(waiting: str) -> str:
    """page.css shows the part that fits the tab's state."""
    return (
        '<p class="mb-card mb-cleared" role="status" hidden>The text is new, so the last case’s <b></b> '
        'went with it. <button type="button">Put back</button></p>'
        f'<div data-when="empty">{placeholder(waiting)}</div>'
        '<p class="mb-card" data-when="working updating" role="status">Working…</p>'
        '<p class="mb-card mb-warning" data-when="stale" role="status"><b>Out of date.</b> The input has '
        "changed since this was submitted. Submit it again.</p>"
        '<p class="mb-card mb-warning" data-when="failed" role="status"><b>No result came back.</b> '
        "What you typed is still here. Submit it again.</p>"
    )
