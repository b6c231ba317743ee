import json

from training.__main__ import main


def test_without_data_it_measures_the_examples_and_every_client_gets_its_own_result(tmp_path, capsys):
    assert main(["benchmark", "--json", "--cases", "1", "--requests", "16", "--data-dir", str(tmp_path)]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["setting"].startswith("built-in examples")
    assert set(result["speedup"]) == {"generation", "scoring"}
    assert set(result["tasks"]) == {"answers", "passage", "question", "report"}
    assert result["serving"]["right"] == 16
