"""Runs the parts of the benchmark, and prints them."""

import json
import platform
import re
import threading
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from summarizers.files.cases import Case
from summarizers.metrics import markdown_table
from summarizers.models import hardware
from summarizers.tasks import warm_up
from training.benchmark.files import file_growth
from training.benchmark.growth import growth
from training.benchmark.inputs import benchmark_cases
from training.benchmark.product import time_task
from training.benchmark.serving import memory_mb, serve_many

# Each comparison with another library, and the task whose cases it takes.
_PEERS = {"generation": "report", "scoring": "answers", "lexrank": "answers"}


def benchmark(
    data_dir: Path, parts: Collection[str], most: int, requests: int, sentences: int
) -> dict[str, Any]:
    origin, cases = benchmark_cases(data_dir, most)
    result: dict[str, Any] = {
        "setting": f"{origin}, {_processor()}, {hardware.device()}, "
        f"{hardware.threads()} threads, precision {hardware.precision()}"
    }
    if "tasks" in parts:
        result |= _tasks(cases, requests)
    if "growth" in parts:
        warm_up()
        result["ten_times_the_input"] = growth(sentences)
    if "files" in parts:
        # A quick trial, with few sentences, gets small files too.
        result["files"] = file_growth(min(1, sentences / 100))
    if "features" in parts:
        from training.benchmark.features import time_features  # needs Playwright

        result["features"] = time_features(data_dir)
    if asked := [name for name in _PEERS if name in parts]:
        from training.benchmark import peers  # last, so that their memory isn't counted as ours

        result["peers"] = {name: getattr(peers, name)(cases[_PEERS[name]]) for name in asked}
        result["speedup"] = {name: result["peers"][name]["speedup"] for name in asked if name != "lexrank"}
    return result


def _processor() -> str:
    with suppress(OSError):
        if named := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text(encoding="utf-8")):
            return named[1]
    return platform.processor() or platform.machine()


def _tasks(cases: Mapping[str, list[Case]], requests: int) -> dict[str, Any]:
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
    return {"tasks": tasks, "memory": {"warm_mb": warm, "peak_mb": max(samples)}, "serving": serving}


def render(result: Mapping[str, Any], *, as_json: bool) -> str:
    if as_json:
        return json.dumps(result)
    tables = [result.get(name) for name in ("tasks", "ten_times_the_input", "files", "features", "peers")]
    if "memory" in result:
        tables.insert(1, {"all four tabs": result["memory"] | result["serving"]})
    return "\n\n".join([result["setting"], *map(_table, filter(None, tables))])


def _table(rows: Mapping[str, Mapping[str, float]]) -> str:
    columns = list(dict.fromkeys(name for row in rows.values() for name in row))
    cells = (
        [name, *(f"{row[key]:.4g}" if key in row else "" for key in columns)] for name, row in rows.items()
    )
    return markdown_table(["", *columns], cells)
