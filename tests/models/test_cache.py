import pytest

from summarizers.models import conversion


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"wei"),
        lambda path: path.write_bytes(b"weighty"),
        lambda path: path.unlink(),
    ],
)
def test_a_damaged_conversion_is_made_again_and_a_whole_one_is_not(monkeypatch, tmp_path, damage):
    conversions = []

    def convert(name, auto_class, folder):
        conversions.append(name)
        (folder / "int8").mkdir(parents=True)
        (folder / "int8" / "model.bin").write_bytes(b"weights")

    monkeypatch.setenv("MEDBRIEF_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(conversion, "_convert", convert)
    weights = conversion.converted(str(tmp_path), "AutoModel") / "int8" / "model.bin"
    damage(weights)
    for _ in range(2):
        conversion.converted(str(tmp_path), "AutoModel")
    assert (weights.read_bytes(), len(conversions)) == (b"weights", 2)
