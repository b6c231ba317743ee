"""`medbrief TASK`: its options, and its run over files."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from filelock import FileLock, Timeout
from tqdm import tqdm

from summarizers.errors import InputError, say
from summarizers.files.cases import Case, Extras, settled, take_in
from summarizers.files.columns import ColumnError, SheetError
from summarizers.files.documents import DOCUMENTS
from summarizers.files.journal import Journal, fingerprint
from summarizers.files.outputs import OUTPUTS, check_output, json_line, write_output
from summarizers.files.records import Options, Tally, summarize_batches
from summarizers.files.remarks import Record
from summarizers.files.sources import read_source
from summarizers.files.tables import TABLES
from summarizers.methods import SERVER
from summarizers.metrics import markdown_table
from summarizers.models import server
from summarizers.tasks import TASKS


def add_options(command: argparse.ArgumentParser, name: str) -> None:
    task = TASKS[name]
    command.set_defaults(sentences=None, words=None, question="", questions=None)
    add = command.add_argument
    add(
        "input",
        type=Path,
        nargs="+",
        help=f"a table with {' and '.join(task.fields)}, documents, or - for stdin",
    )
    add("-o", "--output", type=Path, help=f"a {', '.join(OUTPUTS)} file (default: JSON Lines on stdout)")
    add("--method", choices=list(task.methods))
    add("--compare", choices=list(task.methods), help="a second method to run beside the first")
    add(
        "--column",
        type=_column,
        action="append",
        default=[],
        metavar="FIELD=NAME",
        help="where a field is, such as draft=NAME for summaries to check; with no NAME, nowhere",
    )
    add("--sheet", metavar="NAME", default="", help="the workbook's sheet to read")
    add("--format", choices=TABLES + DOCUMENTS, help="the input's kind (default: its suffix, or jsonl)")
    add("--references", type=Path, metavar="FILE", help="reference summaries, as id||text lines")
    if "question" in task.fields:
        add("--question", metavar="TEXT", default="", help="the question, for cases that have none")
        add("--questions", type=Path, metavar="FILE", help="the questions, as id||text lines")
    if task.has_length:
        length = command.add_mutually_exclusive_group()
        length.add_argument("--sentences", type=_positive, metavar="N", help="at most N sentences")
        length.add_argument("--words", type=_positive, metavar="N", help="at most N words")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def _column(text: str) -> tuple[str, str]:
    field, equals, name = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError("must be a field, then =, then a column's name")
    return field.strip().lower(), name


def summarize_files(arguments: argparse.Namespace) -> int:
    """Returns 1 if some case failed. Where the files leave a choice open, the error names the option."""
    try:
        return _summarize(arguments)
    except ColumnError as error:
        other = ", or give --question TEXT or --questions FILE" if error.field == "question" else ""
        raise InputError(f"{error} Choose one with --column {error.field}=NAME{other}.") from None
    except SheetError as error:
        raise InputError(f"{error} Choose one with --sheet NAME.") from None


def _summarize(arguments: argparse.Namespace) -> int:
    keyed = [arguments.questions, arguments.references]
    questions, references = (path and read_source(path) for path in keyed)
    answers = [name for field, name in arguments.column if field == "answers"]
    extras = Extras(
        columns=dict(arguments.column) | ({"answers": answers} if answers else {}),
        sheet=arguments.sheet,
        question=arguments.question,
        questions=questions,
        references=references,
    )
    cases = _read_and_tell(arguments, extras)
    options = Options(
        method=arguments.method,
        compare=arguments.compare,
        sentences=arguments.sentences,
        words=arguments.words,
    )
    if SERVER in (options.method, options.compare) and (address := server.address()):
        say(f"The text is sent to {address}.")
    tally, output = Tally(), arguments.output
    if output:
        if output.exists() and any(
            path and path.exists() and output.samefile(path) for path in arguments.input + keyed
        ):
            raise InputError("The output would overwrite the input. Choose another name.")
        _write_resumably(arguments.task, cases, options, output, tally)
    else:
        for records in _with_progress(arguments.task, cases, options, 0):
            sys.stdout.writelines(map(json_line, cases[tally.count : tally.count + len(records)], records))
            sys.stdout.flush()
            tally.add(records)
    if table := tally.table():
        print(markdown_table(table[0], table[1:]), file=sys.stderr)
    if flagged := tally.flagged(cases):
        say(flagged)
    if tally.failures:
        say(f"{tally.failures} of {len(cases)} cases failed. Their 'error' says why, in any output but .txt.")
    return int(tally.failures > 0)


def _read_and_tell(arguments: argparse.Namespace, extras: Extras) -> list[Case]:
    sources = [read_source(path, arguments.format) for path in arguments.input]
    intake = settled(take_in(TASKS[arguments.task], sources, extras))
    if intake.origin:
        say(intake.origin)
    return intake.cases


def _with_progress(task: str, cases: Sequence[Case], options: Options, done: int) -> Iterator[list[Record]]:
    with tqdm(total=len(cases), initial=done, unit="case", disable=None) as bar:
        for records in summarize_batches(TASKS[task], cases, options, done):
            yield records
            bar.update(len(records))


def _write_resumably(task: str, cases: Sequence[Case], options: Options, output: Path, tally: Tally) -> None:
    """The output appears by one rename, so an older one stays whole until then."""
    kind = output.suffix.lower().removeprefix(".")
    check_output(kind, cases)
    if output.is_dir() or not output.parent.is_dir():
        raise InputError(f"{output} can't be written: it is a folder, or its folder doesn't exist.")
    partial, draft, lock = (
        output.with_name(f"{output.name}.{end}") for end in ("partial", "writing", "lock")
    )
    try:
        held = FileLock(lock, timeout=0).acquire()
    except Timeout:
        raise InputError(f"Another run is writing {output}.") from None
    try:
        with held, partial.open("a+b") as file:
            journal = Journal(file, fingerprint(task, cases, options), cases)
            if journal.count:
                say(f"Resuming after {journal.count:,} finished cases.")
            for records in _with_progress(task, cases, options, journal.count):
                journal.add(records)
            tally.add(journal)
            with draft.open("wb") as written:
                write_output(written, kind, cases, journal, options)
            draft.replace(output)
        partial.unlink()
    finally:
        draft.unlink(missing_ok=True)
        lock.unlink(missing_ok=True)
