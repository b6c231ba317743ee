import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="make isn't installed")


@pytest.fixture
def make(tmp_path):
    for name in ("Makefile", "requirements.txt", "pyproject.toml"):
        shutil.copy(Path(__file__).parent.parent / name, tmp_path)
    return lambda *words: subprocess.run(["make", *words], cwd=tmp_path, capture_output=True, text=True)


def python_that(script, folder):
    """A stand-in for .venv's Python, in a folder that claims to be ready."""
    python = folder / ".venv/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(f"#!/bin/sh\n{script}\n")
    python.chmod(0o755)
    return python


def test_a_venv_of_a_wrong_python_is_made_anew_and_only_by_a_right_one(make, tmp_path):
    python = python_that("exit 1", tmp_path)
    (tmp_path / ".venv/prepared").touch()
    assert "needs Python 3.11" in make(".venv/prepared", f"PYTHON={python}").stdout
    assert make(".venv/prepared", f"PYTHON={sys.executable}", "TORCH=cuda").returncode == 0
    assert subprocess.run([python, "-m", "pip", "--version"]).returncode == 0
    assert make("--question", ".venv/prepared").returncode == 0


@pytest.mark.parametrize(("index", "tries"), [("", 2), ("mirror", 3)])
def test_the_cpu_torch_is_tried_first_and_its_absence_stops_nothing(make, tmp_path, index, tries):
    python_that('echo "$@" >> calls; case "$*" in *torch==*) exit 1;; esac', tmp_path)
    assert make(".venv/app-installed", "TORCH=cpu", f"TORCH_INDEX={index}").returncode == 0
    *torches, project = [line for line in (tmp_path / "calls").read_text().splitlines() if "install" in line]
    assert len(torches) == tries and "+cpu" in torches[-1] and project.endswith("-e .")
    assert ("--index-url mirror" in torches[-1]) == bool(index)
