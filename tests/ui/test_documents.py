from pathlib import Path

import pytest
from playwright.sync_api import expect

SAMPLES = Path(__file__).parent.parent / "files" / "samples"


@pytest.mark.parametrize(
    ("tab", "task", "box"),
    [
        ("Several answers", "answers", "Answer 1"),
        ("One long answer", "passage", "Passage"),
        ("Patient message", "question", "Message"),
        ("Radiology report", "report", "Report"),
    ],
)
def test_every_tab_shows_the_text_of_a_document_or_why_it_has_none(visit, tmp_path, tab, task, box):
    page, path = visit(tab), tmp_path / "${1}<b>.html"
    picker = page.locator(f"#{task}-document")
    for side in ("Left", "Right"):
        path.write_text(f"<p><s>No </s>{side} effusion.</p>")
        picker.locator("input").set_input_files(path)
        expect(page.get_by_label(box, exact=True)).to_have_value(f"{side} effusion.")
    expect(picker).to_contain_text(path.name)
    picker.locator("input").set_input_files(SAMPLES / "damaged-page.pdf")
    expect(picker.get_by_role("alert")).to_have_text("Page 2 of damaged-page.pdf is damaged.")
