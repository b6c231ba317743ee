"""Many clients at once, against a server on loopback."""

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout

import psutil
from gradio_client import Client
from gradio_client.utils import QueueError

from summarizers.files.cases import Case
from summarizers.results import Summary
from summarizers.tasks import TASKS
from summarizers.ui.launch import launch
from training.benchmark.product import free_port

CLIENTS = 16
_CASES_A_TASK = 5


def memory_mb() -> float:
    return psutil.Process().memory_info().rss / 1e6


def serve_many(cases: Mapping[str, Sequence[Case]], requests: int) -> dict[str, float]:
    """Each reply must equal what the Python function gives for that case."""
    known = [
        (name, case, result.to_dict())
        for name, task in TASKS.items()
        for case in cases[name][:_CASES_A_TASK]
        if isinstance(result := task.summarize_all([case.fields])[0], Summary)
    ]
    with redirect_stdout(sys.stderr):
        page = launch(port=free_port())
    memory: list[float] = []

    def visit(number: int) -> Counter[str]:
        client, outcomes = Client(str(page.local_url), verbose=False, analytics_enabled=False), Counter[str]()
        for request in range(number, requests, CLIENTS):
            name, case, expected = known[request * 7 % len(known)]
            try:
                outcomes[
                    "right" if client.predict(**case.fields, api_name=f"/{name}") == expected else "wrong"
                ] += 1
            except QueueError:
                outcomes["busy"] += 1
            memory.append(memory_mb())
        client.close()
        return outcomes

    try:
        with ThreadPoolExecutor(CLIENTS) as pool:
            outcomes = sum(pool.map(visit, range(CLIENTS)), Counter[str]())
    finally:
        page.close(verbose=False)
    counts = {outcome: outcomes[outcome] for outcome in ("right", "busy", "wrong")}
    return {**counts, "memory_at_a_quarter_mb": memory[len(memory) // 4], "memory_at_the_end_mb": memory[-1]}
