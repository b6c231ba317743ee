"""Times each task as users run it."""

import json
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

from summarizers.files.cases import Case
from summarizers.files.records import Options, summarize_batches
from summarizers.tasks import TASKS

Result = TypeVar("Result")

COMMAND = [sys.executable, "-c", "import sys, summarizers.cli; sys.exit(summarizers.cli.main())"]


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def timed(function: Callable[..., Result], *args: Any, **kwargs: Any) -> tuple[float, Result]:
    start = time.perf_counter()
    result = function(*args, **kwargs)
    return time.perf_counter() - start, result


def time_task(name: str, cases: Sequence[Case]) -> dict[str, float]:
    task = TASKS[name]
    latencies = [timed(task.summarize_all, [case.fields])[0] for case in cases]
    unscored = [Case(case.id, case.fields) for case in cases]
    command = [*COMMAND, name, "-"]
    line = json.dumps(cases[0].fields).encode()
    return {
        "median_s": float(np.median(latencies)),
        "p95_s": float(np.percentile(latencies, 95)),
        "batch_cases_per_s": len(cases) / timed(list, summarize_batches(task, unscored, Options()))[0],
        "first_result_s": timed(subprocess.run, command, input=line, capture_output=True, check=True)[0],
    }
