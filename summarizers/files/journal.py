"""Finished records on disk, so that memory stays flat and an interrupted run can resume."""

import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from typing import IO

from summarizers.files.cases import Case
from summarizers.files.records import Options
from summarizers.files.remarks import Record, outcomes, remark_columns
from summarizers.files.tally import Tally
from summarizers.method_files import method_files
from summarizers.methods import SERVER
from summarizers.metrics import ROUGE_NAMES


def fingerprint(task: str, cases: Sequence[Case], options: Options) -> str:
    """Changes with whatever changes the results, such as the server that writes, or an added method's file.

    What a run doesn't use adds nothing, so that a new option leaves unfinished runs as they were.
    """
    server = "MEDBRIEF_SERVER_KEY" if SERVER in (options.method, *options.compare) else "MEDBRIEF_SERVER_"
    ignored = ("MEDBRIEF_USER", "MEDBRIEF_PASSWORD", "MEDBRIEF_CACHE", server)
    settings = sorted(
        (name, value)
        for name, value in os.environ.items()
        if name.startswith("MEDBRIEF_") and not name.startswith(ignored)
    )
    chosen = (
        f"Options(method={options.method!a}, compare={','.join(options.compare) or None!a}, "
        f"sentences={options.sentences}, words={options.words})"
    )
    further = ["explain"] * options.explain + ["no alerts"] * (not options.alerts)
    further += [file.sha256 for file in method_files()]
    digest = hashlib.sha256(f"({task!a}, {chosen}, {settings!a}){''.join(further)}".encode())
    for case in cases:
        digest.update((ascii(case) + ascii(case.predictions) * bool(case.predictions)).encode())
    return digest.hexdigest()


def _is_record(line: bytes, case: Case) -> bool:
    """Whether it is that case's, and has all that the output and the scores need of it."""
    try:
        record = json.loads(line.decode("ascii"))
        Tally([str(place) for place, _ in enumerate(outcomes(record))]).add([record])
        for cell in remark_columns([case], [record]).values():
            cell(record)
        texts = (
            [record["error"]]
            if "error" in record
            else [record["method"], record["summary"], *record["notices"]]
        )
        is_scored = (
            "error" in record
            or not case.reference
            or not case.reference.strip()
            or all(record["rouge"][name] >= 0 for name in ROUGE_NAMES)
        )
        return (
            line.endswith(b"\n")
            and repr(record["id"]) == repr(case.id)
            and is_scored
            and all(isinstance(text, str) for text in texts)
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return False


class Journal:
    """A run's name on the first line, then one record a line."""

    def __init__(self, file: IO[bytes], name: str = "", cases: Sequence[Case] = ()) -> None:
        """Keeps the same run's records up to the first that is torn or damaged, and drops another run's."""
        self.file, self.count, heading = file, 0, f"{name}\n".encode()
        file.seek(0)
        end = len(heading) if file.readline() == heading else 0
        while end and self.count < len(cases) and _is_record(line := file.readline(), cases[self.count]):
            self.count, end = self.count + 1, end + len(line)
        file.seek(end)
        file.truncate()
        if not end:
            file.write(heading)

    def add(self, records: Sequence[Record]) -> None:
        self.file.seek(0, os.SEEK_END)
        self.file.write("".join(json.dumps(record) + "\n" for record in records).encode())
        self.file.flush()
        self.count += len(records)

    def __iter__(self) -> Iterator[Record]:
        self.file.seek(0)
        self.file.readline()
        for _ in range(self.count):
            yield json.loads(self.file.readline())
