"""Times each task and the audit on ten times the input, in shapes that tempt code to be quadratic."""

import gc
import random
from collections.abc import Callable
from typing import Any

from summarizers.tasks import TASKS
from training.benchmark.product import timed

_REPEATS = 3
# The best of three would flatter the small input, were the large one timed only once.
_MOST_SECONDS = 10
_QUESTION = "What helps a swollen knee?"
_LONG_QUESTION = "My knee has been swollen since I fell on the stairs. " * 55 + _QUESTION


def _finding(draw: random.Random) -> str:
    side, organ = draw.choice(["left", "right"]), draw.choice(["kidney", "lung", "ovary", "breast", "knee"])
    return f"a {draw.randint(2, 900) / 10} mm {draw.choice(['mass', 'cyst', 'nodule'])} in the {side} {organ}"


SHAPES: dict[str, Callable[[int, random.Random], str]] = {
    "prose": lambda count, draw: " ".join(f"There is {_finding(draw)}." for _ in range(count)),
    "list": lambda count, draw: "These are seen:\n" + "\n".join(f"- {_finding(draw)}" for _ in range(count)),
    "list_in_a_sentence": lambda count, draw: f"There is {', '.join(_finding(draw) for _ in range(count))}.",
    "blank_lines": lambda count, draw: ("\n" * 500 * (count // 10)).join(
        f"There is {_finding(draw)}." for _ in "ab"
    ),
    "repeated_questions": lambda count, draw: "Is the mass in the knee safe with warfarin? " * count,
}
# Each job's task, its method if that isn't the default, and its case for a text.
_JOBS: dict[str, tuple[str, str | None, Callable[[str], dict[str, Any]]]] = {
    "answers": ("answers", None, lambda text: {"question": _QUESTION, "answers": [text]}),
    "answers, long question": ("answers", None, lambda text: {"question": _LONG_QUESTION, "answers": [text]}),
    "passage": ("passage", None, lambda text: {"question": _QUESTION, "passage": text}),
    "passage, long question": ("passage", None, lambda text: {"question": _LONG_QUESTION, "passage": text}),
    "question": ("question", None, lambda text: {"message": f"{text} {_QUESTION}"}),
    "report": ("report", None, lambda text: {"report": f"FINDINGS:\n{text}"}),
    # With no model's time to hide it. The impression has the findings with their sides swapped.
    "audit": (
        "report",
        "rules",
        lambda text: {"report": f"FINDINGS:\n{text}\nIMPRESSION:\n{text.replace('left', 'right')}"},
    ),
}


def growth(sentences: int) -> dict[str, dict[str, float]]:
    """For each job and shape, the time for ten times `sentences` over the time for `sentences`."""
    table = {}
    # Or a collection that walks the frameworks' objects would fall on the larger input alone.
    gc.collect()
    gc.freeze()
    for job in _JOBS:
        times = {
            shape: [seconds(job, shape, count) for count in (sentences, 10 * sentences)] for shape in SHAPES
        }
        table[job] = {shape: large / small for shape, (small, large) in times.items()}
        table[job]["longest_s"] = max(large for _, large in times.values())
    gc.unfreeze()
    return table


def seconds(job: str, shape: str, count: int) -> float:
    task, method, case_of = _JOBS[job]
    times: list[float] = []
    while len(times) < _REPEATS and sum(times) < _MOST_SECONDS:
        case = case_of(SHAPES[shape](count, random.Random(len(times))))
        taken, [result] = timed(TASKS[task].summarize_all, [case], method)
        if isinstance(result, Exception):
            raise result  # a refusal is quick, and would pass for speed
        times.append(taken)
    return min(times)
