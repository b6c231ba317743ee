"""Times reading a long PDF, and reading and writing a long table, at a tenth and at full size.

No method runs, so that only the files' own cost shows. Each job has a process to itself, for its peak memory.
"""

import multiprocessing
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

import psutil

from summarizers.files.cases import Extras, read_cases
from summarizers.files.headers import MAX_ROWS
from summarizers.files.outputs import write_output
from summarizers.files.pdf.pages import MAX_PAGES
from summarizers.files.records import Options
from summarizers.files.sources import Source
from summarizers.tasks import TASKS
from training.benchmark.product import timed
from training.benchmark.samples import csv_of, pdf_of, xlsx_of

# With more, 200 pages would be over the limit on a case's characters.
_LINES_A_PAGE = 16


def file_growth(share: float = 1) -> dict[str, dict[str, float]]:
    """`share` is the part of each limit that counts as full size."""
    jobs: dict[str, tuple[Callable[[int], bytes], int, str]] = {
        "pdf": (_pdf, MAX_PAGES, "pages"),
        "csv": (lambda count: csv_of(_rows(count)), MAX_ROWS, "rows"),
        "xlsx": (lambda count: xlsx_of(_rows(count)), MAX_ROWS, "rows"),
    }
    table = {}
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for kind, (make, limit, unit) in jobs.items():
            tenth = max(1, round(limit * share / 10))
            (small_s, small_mb), (large_s, large_mb) = (
                pool.submit(_measure, Source(f"a.{kind}", make(size)), Source(f"a.{kind}", make(1))).result()
                for size in (tenth, 10 * tenth)
            )
            table[f"{kind}, {10 * tenth:,} {unit}"] = {
                "tenth_s": small_s,
                "full_s": large_s,
                "time_ratio": large_s / small_s,
                "tenth_mb": small_mb,
                "full_mb": large_mb,
                "memory_ratio": large_mb / small_mb,
            }
    return table


def _measure(source: Source, tiny: Source) -> tuple[float, float]:
    """Seconds, and the most memory that it adds."""
    _pass_through(tiny)  # imports the libraries
    process, done = psutil.Process(), threading.Event()
    samples = [process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.02):
            samples.append(process.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    seconds = timed(_pass_through, source)[0]
    done.set()
    return seconds, max(1, (max(samples) - samples[0]) / 2**20)


def _pass_through(source: Source) -> None:
    cases = read_cases(TASKS["report"], [source], Extras())
    if source.kind != "pdf":
        records = [{"id": case.id, "summary": case.fields["report"]} for case in cases]
        with tempfile.TemporaryFile() as file:
            write_output(file, source.kind, cases, records, Options())


def _sentence(number: int) -> str:
    return f"There is a {number % 97 + 2} mm nodule in the left lower lobe, on image {number}."


def _pdf(pages: int) -> bytes:
    return pdf_of(
        [[_sentence(page * _LINES_A_PAGE + at) for at in range(_LINES_A_PAGE)] for page in range(pages)]
    )


def _rows(count: int) -> list[list[object]]:
    rows: list[list[object]] = [[f"A{n}", n % 90, n / 8 - 2, _sentence(n)] for n in range(count)]
    return [["Accession", "Age", "Change", "Findings"], *rows]
