"""`python -m training`: fetches data and evaluates."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from summarizers.errors import MedBriefError
from training.data.download import GITHUB, download
from training.evaluation import answers

EVALUATIONS = {"answers": answers.evaluate}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        if arguments.command == "data":
            download(arguments.data_dir, arguments.host)
        else:
            print(EVALUATIONS[arguments.task](arguments.data_dir, arguments.split))
    except (MedBriefError, OSError) as error:
        print(f"training: {error}", file=sys.stderr)
        return 2
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m training")
    commands = parser.add_subparsers(dest="command", required=True)

    data = commands.add_parser("data", help="download the public data")
    data.add_argument("--host", default=GITHUB, help="GitHub or a mirror of it (default: %(default)s)")

    evaluate = commands.add_parser("evaluate", help="print a task's scores")
    evaluate.add_argument("task", choices=list(EVALUATIONS))
    evaluate.add_argument("--split", choices=["validation", "test"], default="validation")

    for command in commands.choices.values():
        command.add_argument("--data-dir", type=Path, default=Path("data"), help="(default: %(default)s)")
    return parser


if __name__ == "__main__":
    sys.exit(main())
