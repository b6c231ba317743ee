"""The page: masthead, theme and one tab a task."""

import os

import gradio as gr

from summarizers.ui import answers_tab, passage_tab, report_tab
from summarizers.ui.markup import panel, static
from summarizers.ui.privacy import PrivateBlocks

TABS = {
    "Several answers": answers_tab.build,
    "One long answer": passage_tab.build,
    "Radiology report": report_tab.build,
}


def on_space() -> bool:
    return "SPACE_ID" in os.environ


def build_page() -> PrivateBlocks:
    caution = "A research tool: check every summary against its source."
    if on_space():
        caution += " Text is sent to this Space's host, so de-identify it first."
    with PrivateBlocks("MedBrief") as page:
        panel(
            f'<div class="mb-masthead">{static("logo.svg")}<h1>MedBrief</h1>'
            f'<p>Medical summaries that show their evidence</p><p class="mb-caution">{caution}</p></div>'
        )
        for title, build in TABS.items():
            with gr.Tab(title):
                build()
    return page


def theme() -> gr.themes.Base:
    """Its fonts come with Gradio, so none is fetched from a font host."""
    fonts = gr.themes.LocalFont
    return gr.themes.Default(
        primary_hue="teal",
        neutral_hue="slate",
        font=[fonts("IBM Plex Sans"), "system-ui", "sans-serif"],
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
