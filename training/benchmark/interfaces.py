"""Does a job through Python, the command and HTTP. Each gives seconds, or None if it lacks a feature."""

import io
import json
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from gradio_client import Client

import summarizers
from summarizers import batch
from summarizers.errors import InputError, ModelError
from summarizers.tasks import TASKS
from training.benchmark.jobs import Job
from training.benchmark.product import COMMAND, free_port, timed

Timer = Callable[[Job], float | None]


@contextmanager
def through_python() -> Iterator[Timer]:
    yield lambda job: timed(_in_python, job)[0]


def _in_python(job: Job) -> None:
    if not job.table:
        fields = {"report": batch.read_document(job.file)} if job.file else job.fields
        getattr(summarizers, f"summarize_{job.task}")(**fields, explain=job.explain).to_dict()
        return
    task, options = TASKS[job.task], batch.Options(compare=job.compare)
    cases = batch.take_in(task, [job.table], batch.Extras()).cases
    records = [record for own in batch.summarize_batches(task, cases, options) for record in own]
    batch.write_output(io.BytesIO(), job.table.kind, cases, records, options)
    tally = batch.Tally(batch.method_names(task, cases, options))
    tally.add(records)
    if tally.failures or not str(tally):  # a refusal is quick, and would pass for speed
        raise InputError(f"{job.table.name} has a case that failed, or no scores.")


@contextmanager
def through_command() -> Iterator[Timer]:
    """Each job is a new process."""

    def run(job: Job) -> float:
        file = job.file or batch.Source("case.json", json.dumps([job.fields]).encode())
        Path(folder, file.name).write_bytes(file.data)
        words = [job.task, f"{folder}/{file.name}", *["--explain"] * job.explain]
        words += [f"--output={folder}/out.{file.kind}"] * bool(job.table)
        words += [f"--compare={method}" for method in job.compare]
        return timed(subprocess.run, [*COMMAND, *words], capture_output=True, check=True)[0]

    with tempfile.TemporaryDirectory() as folder:
        yield run


@contextmanager
def through_http() -> Iterator[Timer]:
    def run(job: Job) -> float | None:
        if job.file:
            return None
        return timed(client.predict, **job.fields, explain=job.explain, api_name=f"/{job.task}")[0]

    with served() as url, closing(Client(url, verbose=False, analytics_enabled=False)) as client:
        yield run


@contextmanager
def served() -> Iterator[str]:
    """The address of a server in a process of its own."""
    port = free_port()
    with subprocess.Popen([*COMMAND, f"--port={port}"], stdout=subprocess.PIPE) as server:
        try:
            if not any(b"is running" in line for line in server.stdout or ()):
                raise ModelError("The server didn't start.")
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.kill()
