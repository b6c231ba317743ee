"""The `medbrief` command: serves the page, or summarizes a file of cases."""

import argparse
import json
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from itertools import chain
from pathlib import Path

from summarizers.errors import InputError, MedBriefError
from summarizers.files import read_lines, summarize_lines
from summarizers.tasks import TASKS


def main(argv: Sequence[str] | None = None) -> int:
    """Returns 0 if all went well, 1 if some case failed, and 2 if the run couldn't go on."""
    arguments = _parser().parse_args(argv)
    try:
        if arguments.task:
            return _summarize_file(arguments)
        from summarizers.ui.launch import launch  # Gradio takes seconds to import

        launch(arguments.host, arguments.port).block_thread()
    except (MedBriefError, OSError) as error:
        print(f"medbrief: {error}", file=sys.stderr)
        return 2
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="medbrief",
        description="Medical summaries that show their evidence. With no task, serves the page.",
    )
    parser.add_argument("--host", default="127.0.0.1", help="address to serve on (default: %(default)s)")
    parser.add_argument("--port", type=int, default=7860, help="port to serve on (default: %(default)s)")
    commands = parser.add_subparsers(dest="task", metavar="TASK")
    for name, task in TASKS.items():
        command = commands.add_parser(name, help=task.about, description=task.about)
        command.add_argument("input", type=Path, help=f"JSON Lines with the fields: {', '.join(task.fields)}")
        command.add_argument("-o", "--output", type=Path, help="a .jsonl file (default: standard output)")
        command.add_argument("--method", choices=list(task.methods))
        if task.has_length:
            length = command.add_mutually_exclusive_group()
            length.add_argument("--sentences", type=_positive, metavar="N", help="at most N sentences")
            length.add_argument("--words", type=_positive, metavar="N", help="at most N words")
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def _summarize_file(arguments: argparse.Namespace) -> int:
    output: Path | None = arguments.output
    lines = read_lines(arguments.input)
    if output and output.exists() and output.samefile(arguments.input):
        raise InputError("The output would overwrite the input. Choose another name.")
    if output and output.suffix.lower() != ".jsonl":
        raise InputError("The output is JSON Lines, so its name must end in .jsonl.")
    options = {key: value for key in ("method", "sentences", "words") if (value := vars(arguments).get(key))}
    records = summarize_lines(TASKS[arguments.task], lines, **options)
    # The output opens after the first summary, so that a model which won't load leaves an older one whole.
    early = []
    for record in records:
        early.append(record)
        if "error" not in record:
            break
    failures = 0
    with output.open("w", encoding="utf-8") if output else nullcontext(sys.stdout) as stream:
        for record in chain(early, records):
            failures += "error" in record
            print(json.dumps(record), file=stream, flush=True)
    if failures:
        print(f"medbrief: {failures} of {len(lines)} cases failed. See their 'error' field.", file=sys.stderr)
    return int(failures > 0)
