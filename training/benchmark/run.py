"""Runs the whole benchmark, and prints it."""

import json
import platform
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch

from summarizers.metrics import markdown_table
from summarizers.models import hardware
from summarizers.tasks import warm_up
from training.benchmark.files import file_growth
from training.benchmark.growth import growth
from training.benchmark.inputs import benchmark_cases
from training.benchmark.product import time_task
from training.benchmark.serving import memory_mb, serve_many


def benchmark(data_dir: Path, most: int, requests: int, sentences: int) -> dict[str, Any]:
    origin, cases = benchmark_cases(data_dir, most)
    samples, done = [memory_mb()], threading.Event()

    def watch() -> None:
        while not done.wait(0.05):
            samples.append(memory_mb())

    threading.Thread(target=watch, daemon=True).start()
    warm_up()
    warm = memory_mb()
    tasks = {name: time_task(name, own) for name, own in cases.items()}
    serving = serve_many(cases, requests) if requests else {}
    done.set()
    tenfold = growth(sentences)

    from training.benchmark import peers  # last, so that their memory isn't counted as ours

    compared = {
        "generation": peers.generation(cases["report"]),
        "scoring": peers.scoring(cases["answers"]),
        "lexrank": peers.lexrank(cases["answers"]),
    }
    return {
        "setting": f"{origin}, {platform.machine()}, {hardware.device()}, "
        f"{torch.get_num_threads()} threads, precision {hardware.precision()}",
        "tasks": tasks,
        "ten_times_the_input": tenfold,
        # A quick trial, with few sentences, gets small files too.
        "files": file_growth(min(1, sentences / 100)),
        "memory": {"warm_mb": warm, "peak_mb": max(samples)},
        "serving": serving,
        "peers": compared,
        "speedup": {name: compared[name]["speedup"] for name in ("generation", "scoring")},
    }


def render(result: Mapping[str, Any], *, as_json: bool) -> str:
    if as_json:
        return json.dumps(result)
    process = {"all four tabs": result["memory"] | result["serving"]}
    tables = [result["tasks"], result["ten_times_the_input"], result["files"], process, result["peers"]]
    return "\n\n".join([result["setting"], *map(_table, tables)])


def _table(rows: Mapping[str, Mapping[str, float]]) -> str:
    columns = list(dict.fromkeys(name for row in rows.values() for name in row))
    cells = (
        [name, *(f"{row[key]:.4g}" if key in row else "" for key in columns)] for name, row in rows.items()
    )
    return markdown_table(["", *columns], cells)
