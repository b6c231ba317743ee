import io
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout

import numpy as np
import pytest

from summarizers.tasks import TASKS
from training.__main__ import main
from training.benchmark.features import time_jobs
from training.benchmark.jobs import feature_jobs, read_texts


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


def test_a_part_runs_alone(tmp_path, capsys):
    assert main(["benchmark", "--parts", "scoring", "--cases", "1", "--data-dir", str(tmp_path)]) == 0
    _, table = capsys.readouterr().out.strip().split("\n\n")
    assert [row.split("|")[1].strip() for row in table.splitlines()[2:]] == ["scoring"]


def test_a_large_job_has_ten_times_the_words(tmp_path):
    small, large = (feature_jobs(read_texts(tmp_path), size) for size in (1, 10))
    for name, task in TASKS.items():
        texts = (np.ravel(jobs[name].fields[task.fields[-1]]) for jobs in (small, large))
        few, many = (len(" ".join(own).split()) for own in texts)
        assert many == 10 * few > 0


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium isn't installed")
def test_features_are_timed_through_each_interface_that_has_them(tmp_path):
    jobs = feature_jobs(read_texts(tmp_path), 1)
    jobs = {
        name: jobs[name] for name in ("report, with a draft", "report, from PDF", "batch of reports, xlsx")
    }
    with ThreadPoolExecutor(
        1
    ) as aside:  # a thread takes one Playwright, and other tests may have theirs open
        case, *files = aside.submit(time_jobs, {}, {"small": jobs}).result().values()
    assert list(case) == ["python_small_s", "command_small_s", "http_small_s", "page_small_s"]
    assert [list(row) for row in files] == [["python_small_s", "command_small_s", "page_small_s"]] * 2
