"""The HTTP endpoints. Callers give arguments by position, so a new one goes last."""

from inspect import signature
from typing import Any

import gradio as gr
from starlette.requests import Request
from starlette.responses import JSONResponse

from summarizers import summarize_answers, summarize_passage, summarize_question, summarize_report
from summarizers.ui.inputs import MODEL_WORK


def answers(
    question: str,
    answers: list[str],
    draft: str | None = None,
    method: str | None = None,
    sentences: int | None = None,
    words: int | None = None,
    w: float | None = None,
    explain: bool | None = None,
) -> dict[str, Any]:
    """Summarizes several answers to a health question."""
    options = _given(draft=draft, method=method, sentences=sentences, words=words, w=w, explain=explain)
    return summarize_answers(question, answers, **options).to_dict()


def passage(
    question: str,
    passage: str,
    draft: str | None = None,
    method: str | None = None,
    sentences: int | None = None,
    words: int | None = None,
    explain: bool | None = None,
) -> dict[str, Any]:
    """Picks the sentences of one passage that answer a question."""
    options = _given(draft=draft, method=method, sentences=sentences, words=words, explain=explain)
    return summarize_passage(question, passage, **options).to_dict()


def question(
    message: str, draft: str | None = None, method: str | None = None, explain: bool | None = None
) -> dict[str, Any]:
    """Condenses a patient's message to the question that it asks."""
    return summarize_question(message, **_given(draft=draft, method=method, explain=explain)).to_dict()


def report(
    report: str,
    background: str | None = None,
    draft: str | None = None,
    method: str | None = None,
    explain: bool | None = None,
) -> dict[str, Any]:
    """Writes the impression of a radiology report."""
    return summarize_report(
        report, background, **_given(draft=draft, method=method, explain=explain)
    ).to_dict()


_ENDPOINTS: dict[str, Any] = {
    endpoint.__name__: endpoint for endpoint in (answers, passage, question, report)
}


def add_endpoints() -> None:
    for name, endpoint in _ENDPOINTS.items():
        gr.api(endpoint, api_name=name, concurrency_id=MODEL_WORK["concurrency_id"])


def refuse_arguments(request: Request, error: TypeError) -> JSONResponse:
    """Gradio crashes on a named argument that is unknown or missing, where it should say so."""
    name = request.url.path.partition("/call/v2/")[2].strip("/")
    if name not in _ENDPOINTS:
        raise error
    names = ", ".join(signature(_ENDPOINTS[name]).parameters)
    return JSONResponse({"error": f"A name is unknown or missing. /{name} takes {names}."}, status_code=422)


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
