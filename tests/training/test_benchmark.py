import io
import json
from contextlib import redirect_stdout

from training.__main__ import main


def test_without_data_it_measures_the_examples_and_every_client_gets_its_own_result(tmp_path):
    # Not capsys: starting a server would have absl close the stream that it replaces.
    with redirect_stdout(io.StringIO()) as printed:
        assert (
            main(
                [
                    "benchmark",
                    "--json",
                    "--cases",
                    "1",
                    "--requests",
                    "16",
                    "--sentences",
                    "2",
                    "--data-dir",
                    str(tmp_path),
                ]
            )
            == 0
        )
    result = json.loads(printed.getvalue())
    assert result["setting"].startswith("built-in examples")
    assert set(result["speedup"]) == {"generation", "scoring"}
    assert set(result["tasks"]) == {"answers", "passage", "question", "report"}
    assert {"audit", *result["tasks"]} <= set(result["ten_times_the_input"])
    assert result["serving"]["right"] == 16
