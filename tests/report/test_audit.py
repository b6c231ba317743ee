import pytest

from training.evaluation.report_safety import alerts

FINDINGS = """Small left pneumothorax. A 12 mm nodule in the right upper lobe, previously 8 mm.
The heart is normal in size. No pleural effusion. Patchy left basilar opacity."""
RIGHT = "1. Left pneumothorax. 2. 1.2 cm right upper lobe nodule. 3. Left basilar pneumonia. 4. No effusion."


def test_a_faithful_rewording_raises_nothing():
    assert alerts(FINDINGS, RIGHT) == ()


@pytest.mark.parametrize(
    ("old", "new", "kinds"),
    [
        ("1. Left pneumothorax.", "", {"missed"}),
        ("Left pneumothorax", "Right pneumothorax", {"side"}),
        ("Left basilar", "Right basilar", {"side"}),
        ("1.2 cm", "1.2 mm", {"size"}),
        ("1.2 cm", "8 mm", {"size"}),
        ("No effusion", "Effusion", {"negation"}),
        ("No effusion", "Cardiomegaly", {"negation"}),
        ("Left pneumothorax", "No pneumothorax", {"missed", "negation"}),
    ],
)
def test_each_kind_of_error_is_named(old, new, kinds):
    assert {alert.kind for alert in alerts(FINDINGS, RIGHT.replace(old, new))} == kinds
