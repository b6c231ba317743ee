"""The `medbrief` command: serves the page, or summarizes files. Its own help imports neither."""

import argparse
import sys
from collections.abc import Sequence

from summarizers.errors import MedBriefError, say

_TASKS = {
    "answers": "summarize several answers to a health question",
    "passage": "pick the sentences of one passage that answer a question",
    "question": "condense a patient's message to its question",
    "report": "write the impression of a radiology report",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Returns 0 if all went well, 1 if some case failed, 2 if the run couldn't go on, and 130 on Ctrl+C."""
    words = sys.argv[1:] if argv is None else argv
    arguments = None
    try:
        arguments = _parser(words).parse_args(words)  # runs the host's method files
        return arguments.run(arguments)
    except (MedBriefError, OSError) as error:
        say(str(error))
        return 2
    except KeyboardInterrupt:
        say("Stopped." + " Repeat the command to resume." * bool(getattr(arguments, "output", None)))
        return 130


def _serve(arguments: argparse.Namespace) -> int:
    from summarizers.tasks import warm_up_in_background
    from summarizers.ui.launch import launch

    page = launch(arguments.host, arguments.port)
    warm_up_in_background()
    page.block_thread()
    return 0


def _parser(words: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="medbrief",
        description="Medical summaries that show their evidence. With no task, serves the page.",
    )
    parser.add_argument("--host", default="127.0.0.1", help="address to serve on (default: %(default)s)")
    parser.add_argument("--port", type=int, default=7860, help="port to serve on (default: %(default)s)")
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(dest="task", metavar="TASK")
    for name, about in _TASKS.items():
        command = commands.add_parser(name, help=about, description=about)
        if name in words:
            from summarizers.files.command import add_options, summarize_files

            add_options(command, name)
            command.set_defaults(run=summarize_files)
    return parser
