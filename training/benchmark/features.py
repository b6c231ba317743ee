"""Times every feature through every interface, on a usual input and on one ten times as large."""

from collections.abc import Mapping
from pathlib import Path

from training.benchmark.interfaces import through_command, through_http, through_python
from training.benchmark.jobs import Job, feature_jobs, read_texts
from training.benchmark.page import through_page

_INTERFACES = {
    "python": through_python,
    "command": through_command,
    "http": through_http,
    "page": through_page,
}


def time_features(data_dir: Path) -> dict[str, dict[str, float]]:
    texts = read_texts(data_dir)
    first, small, large = (feature_jobs(texts, size) for size in (1, 1, 10))
    return time_jobs(first, {"small": small, "large": large})


def time_jobs(
    first: Mapping[str, Job], sizes: Mapping[str, Mapping[str, Job]]
) -> dict[str, dict[str, float]]:
    """The `first` jobs aren't timed. They load the models, in a process that lasts."""
    table: dict[str, dict[str, float]] = {}
    for name, interface in _INTERFACES.items():
        with interface() as timer:
            for job in first.values() if name != "command" else ():
                timer(job)
            for size, jobs in sizes.items():
                for feature, job in jobs.items():
                    if (seconds := timer(job)) is not None:
                        table.setdefault(feature, {})[f"{name}_{size}_s"] = seconds
    return table
