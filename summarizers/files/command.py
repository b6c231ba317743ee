"""`medbrief TASK`: its options, and its run over files."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from filelock import FileLock, Timeout
from tqdm import tqdm

from summarizers.errors import InputError, say
from summarizers.files.cases import Case, Extras, settled, take_in
from summarizers.files.columns import SEVERAL, ColumnError, SheetError
from summarizers.files.documents import DOCUMENTS
from summarizers.files.journal import Journal, fingerprint
from summarizers.files.outputs import OUTPUTS, check_output, json_line, write_output, write_scores
from summarizers.files.records import Options, method_names, summarize_batches
from summarizers.files.remarks import Record
from summarizers.files.sources import read_source
from summarizers.files.tables import TABLES
from summarizers.files.tally import Tally
from summarizers.methods import SERVER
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
    add("--explain", action="store_true", help="add the data behind the charts, to JSON Lines")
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
    add = command.add_argument_group("comparing").add_argument
    add(
        "--compare",
        type=partial(_methods, list(task.methods)),
        action="extend",
        default=[],
        metavar="METHOD,...",
        help="methods to run beside the first",
    )
    many: dict[str, Any] = {"action": "append", "default": []}
    add(
        "--predictions",
        metavar="COLUMN",
        help="a column of summaries made elsewhere; may be repeated",
        **many,
    )
    add("--predictions-file", type=Path, metavar="FILE", help="the same, as id||text lines", **many)
    add("--no-alerts", dest="alerts", action="store_false", help="save time: don't count the check's alerts")
    add("--scores", type=Path, metavar="FILE", help="write every mean and paired difference to a .csv file")


def _methods(known: Sequence[str], text: str) -> list[str]:
    names = [name.strip() for name in text.split(",")]
    if not set(names) <= set(known):
        raise argparse.ArgumentTypeError(f"choose from {', '.join(known)}, with commas between them")
    return names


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
        stdout = sys.stdout
        with redirect_stdout(sys.stderr):  # an added method's `print` must not end up among the results
            return _summarize(arguments, stdout)
    except ColumnError as error:
        other = ", or give --question TEXT or --questions FILE" if error.field == "question" else ""
        option = "--predictions " if error.field == "predictions" else f"--column {error.field}="
        raise InputError(f"{error} Choose one with {option}NAME{other}.") from None
    except SheetError as error:
        raise InputError(f"{error} Choose one with --sheet NAME.") from None


def _summarize(arguments: argparse.Namespace, stdout: TextIO) -> int:
    cases = _read_and_tell(arguments, _extras(arguments))
    options = Options(
        method=arguments.method,
        compare=tuple(dict.fromkeys(arguments.compare)),
        sentences=arguments.sentences,
        words=arguments.words,
        explain=arguments.explain,
        alerts=arguments.alerts,
    )
    _check_outputs(arguments)
    methods = method_names(TASKS[arguments.task], cases, options)
    if SERVER in methods and (address := server.address()):
        say(f"The text is sent to {address}.")
    tally = Tally(methods)
    if arguments.output:
        _write_resumably(arguments.task, cases, options, arguments.output, tally)
    else:
        for records in _with_progress(arguments.task, cases, options, 0):
            stdout.writelines(map(json_line, cases[tally.count : tally.count + len(records)], records))
            stdout.flush()
            tally.add(records)
    if scores := str(tally):
        print(scores, file=sys.stderr)
    if arguments.scores:
        with arguments.scores.open("wb") as file:
            write_scores(file, tally.estimates)
    if flagged := tally.flagged(cases):
        say(flagged)
    if tally.failures:
        say(f"{tally.failures} of {len(cases)} cases failed. Their 'error' says why, in any output but .txt.")
    return int(tally.failures > 0)


def _extras(arguments: argparse.Namespace) -> Extras:
    pairs = [*arguments.column, *(("predictions", name) for name in arguments.predictions)]
    several = {own: [name for field, name in pairs if field == own] for own, _ in pairs if own in SEVERAL}
    return Extras(
        columns=dict(pairs) | several,
        sheet=arguments.sheet,
        question=arguments.question,
        questions=arguments.questions and read_source(arguments.questions),
        references=arguments.references and read_source(arguments.references),
        predictions=list(map(read_source, arguments.predictions_file)),
    )


def _check_outputs(arguments: argparse.Namespace) -> None:
    output, scores = arguments.output, arguments.scores
    inputs = [*arguments.input, arguments.questions, arguments.references, *arguments.predictions_file]
    for own in filter(None, [output, scores]):
        if own.exists() and any(path and path.exists() and own.samefile(path) for path in inputs):
            raise InputError("The output would overwrite the input. Choose another name.")
        if own.is_dir() or not own.parent.is_dir():
            raise InputError(f"{own} can't be written: it is a folder, or its folder doesn't exist.")
    if scores and (scores.suffix.lower() != ".csv" or (output and output.resolve() == scores.resolve())):
        raise InputError("--scores needs a .csv file of its own.")
    if arguments.explain and output and output.suffix.lower() != ".jsonl":
        raise InputError("Only JSON Lines has room for --explain. End the output's name in .jsonl.")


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
    unfinished, draft, lock = (
        output.with_name(f"{output.name}.{end}") for end in ("partial", "writing", "lock")
    )
    try:
        held = FileLock(lock, timeout=0).acquire()
    except Timeout:
        raise InputError(f"Another run is writing {output}.") from None
    try:
        with held, unfinished.open("a+b") as file:
            journal = Journal(file, fingerprint(task, cases, options), cases)
            if journal.count:
                say(f"Resuming after {journal.count:,} finished cases.")
            for records in _with_progress(task, cases, options, journal.count):
                journal.add(records)
            tally.add(journal)
            with draft.open("wb") as written:
                write_output(written, kind, cases, journal, options)
            draft.replace(output)
        unfinished.unlink()
    finally:
        draft.unlink(missing_ok=True)
        lock.unlink(missing_ok=True)
