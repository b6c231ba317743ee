"""A stand-in for ZeroGPU: the GPU's writer is the CPU's under another name, and `lend` has a quota."""

import copy
from functools import cache, partial

import gradio as gr
import pytest

from summarizers import summarize_report
from summarizers.models import generation, opening
from summarizers.ui.zero_gpu import borrowing

REPORT = "FINDINGS: There is a small left pneumothorax."


@pytest.fixture
def places(monkeypatch):
    """Where each call of a writer ran. The quota lasts for one."""
    places, open_writer = [], opening.open_writer
    opened = cache(lambda name: open_writer(name, "cpu"))

    def open_on(name, place):
        writer = copy.copy(opened(name))
        writer.beams = lambda *arguments: places.append(place) or opened(name).beams(*arguments)
        return writer

    def lend(write):
        def borrowed(*arguments):
            if "cuda" in places:
                raise gr.Error("You have exceeded your ZeroGPU quota", print_exception=False)
            return write(*arguments)

        return borrowed

    monkeypatch.setenv("SPACES_ZERO_GPU", "true")
    monkeypatch.delenv("MEDBRIEF_DEVICE", raising=False)
    monkeypatch.setattr(opening, "open_writer", open_on)
    monkeypatch.setattr(generation, "_run", generation._run)
    generation.run_writers_through(partial(borrowing, lend))
    return places


def test_only_a_visitor_spends_quota_and_one_with_none_left_gets_the_same_model(places, client):
    unasked = summarize_report(REPORT, method="raw-general").summary
    asked = [
        client.predict(report=REPORT, method="raw-general", api_name="/report")["summary"] for _ in range(2)
    ]
    assert places == ["cpu", "cuda", "cpu"]
    assert asked == [unasked] * 2
