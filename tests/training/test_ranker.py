import pytest

from summarizers.report.ranker import read_ranker
from summarizers.report.sentence_model import LABELS
from training import ranker
from training.__main__ import main
from training.data.written_reports import LabelledSentence, read_written_reports


def test_the_shipped_recipe_fits_a_ranker_that_tells_a_finding_from_its_denial(monkeypatch, tmp_path):
    monkeypatch.setattr(ranker, "read_written_reports", lambda split: read_written_reports(split)[::10])
    assert main(["train", "report-ranker", "--output", str(tmp_path)]) == 0
    fitted = read_ranker(str(tmp_path / "best"))
    found, denied = (
        fitted.probabilities(ranker.sentence_features("", LabelledSentence("", text, "")))
        for text in ("Acute subdural hematoma with midline shift.", "No subdural hematoma or midline shift.")
    )
    assert found.sum() == pytest.approx(1)
    assert LABELS[found.argmax()] in "CK" and LABELS[denied.argmax()] in "NP"
