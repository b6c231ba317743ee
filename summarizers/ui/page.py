"""The page: masthead, theme and one tab a task."""

import os

import gradio as gr

from summarizers.tasks import TASKS
from summarizers.ui import answers_tab, batch_tab, passage_tab, question_tab, report_tab
from summarizers.ui.endpoints import add_endpoints
from summarizers.ui.inputs import QUICK
from summarizers.ui.markup import panel, static
from summarizers.ui.privacy import PrivateBlocks
from summarizers.ui.sheet import Sheet


def on_space() -> bool:
    return "SPACE_ID" in os.environ


def build_page(*, has_login: bool = False) -> PrivateBlocks:
    caution = "A research tool: check every summary against its source."
    if on_space():
        caution += " Text is sent to this Space's host, so de-identify it first."
    # Everyone shares the one login, so only this browser is signed out.
    sign_out = '<a href="logout?all_session=false" target="_self">Sign out</a>' * has_login
    with PrivateBlocks("MedBrief") as page:
        masthead = panel(
            f'<div class="mb-masthead">{static("logo.svg")}<h1>MedBrief</h1>'
            f'<p>Medical summaries that show their evidence</p><p class="mb-caution">{caution}</p>{sign_out}'
            '</div><p class="mb-no-connection" role="status">No connection to the server. Trying again…</p>',
            script="masthead.js",
        )
        masthead.reconnect(page.arrive, **QUICK)
        sheets: dict[str, Sheet] = {}
        with gr.Tabs(overflow_behavior="wrap") as tabs:
            with _tab("answers"):
                sheets["answers"], question = answers_tab.build()
            with _tab("passage"):
                sheets["passage"] = passage_tab.build()
            with _tab("question"):
                sheets["question"] = question_tab.build(tabs, sheets["answers"], question)
            with _tab("report"):
                sheets["report"] = report_tab.build()
            with gr.Tab("Batch", id="batch"):
                batch_tab.build(tabs, sheets)
        add_endpoints()
    return page


def _tab(task: str) -> gr.Tab:
    return gr.Tab(TASKS[task].title, id=task)


def theme() -> gr.themes.Base:
    """Its fonts come with Gradio, so none is fetched from a font host."""
    fonts = gr.themes.LocalFont
    return gr.themes.Default(
        primary_hue="teal",
        neutral_hue="slate",
        font=[fonts("IBM Plex Sans", weights=(400, 700)), "system-ui", "sans-serif"],
        font_mono=[fonts("IBM Plex Mono"), "monospace"],
    ).set(
        body_background_fill="#f6f8fa",
        body_background_fill_dark="#0b1220",
        block_background_fill_dark="#141d2e",
        body_text_color_subdued="*neutral_500",
        body_text_color_subdued_dark="*neutral_400",
        block_radius="10px",
        button_primary_background_fill="*primary_700",
        button_primary_background_fill_hover="*primary_800",
        button_primary_background_fill_dark="*primary_700",
        button_primary_background_fill_hover_dark="*primary_600",
    )
