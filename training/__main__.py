"""`python -m training`: fetches data, trains, evaluates and benchmarks."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from summarizers.errors import MedBriefError
from training.data.download import GITHUB, download
from training.evaluation import (
    answers,
    attention,
    check,
    chosen,
    composing,
    exam_reading,
    leaflets,
    message_card,
    passage,
    question,
    report,
    server,
    techniques,
    two_keys,
)
from training.examples import recipe_examples
from training.hscm import HscmRecipe, train_hscm
from training.kit.recipe import Recipe, from_settings, read_settings
from training.kit.train import train
from training.ranker import RankerRecipe, train_ranker
from training.stack import StackRecipe, train_stack
from training.target_tokens import write_target_tokens
from training.vocabulary import write_vocabulary

EVALUATIONS = {
    "answers": answers.evaluate,
    "check": check.evaluate,
    "composing": composing.evaluate,
    "leaflets": leaflets.evaluate,
    "server": server.evaluate,
    "passage": passage.evaluate,
    "passage-ablations": passage.evaluate_ablations,
    "passage-attention": attention.evaluate,
    "question": question.evaluate,
    "question-card": message_card.evaluate,
    "question-techniques": question.evaluate_techniques,
    "report": report.evaluate,
    "report-reading": exam_reading.evaluate,
    "report-sentences": two_keys.evaluate,
    "report-techniques": techniques.evaluate_reports,
}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        if arguments.command == "data":
            download(arguments.data_dir, arguments.host)
        elif arguments.command == "vocabulary":
            write_vocabulary()
        elif arguments.command == "train":
            print(f"The best weights are in {_train(arguments)}")
        elif arguments.command == "target-tokens":
            recipe = from_settings(Recipe, read_settings(arguments.recipe))
            examples = recipe_examples(recipe, arguments.data_dir, "train")
            print(f"Wrote {write_target_tokens(examples, arguments.folder)}")
        elif arguments.command == "benchmark":
            from training.benchmark.run import benchmark, render  # needs the development dependencies

            sizes = (arguments.cases, arguments.requests, arguments.sentences)
            print(render(benchmark(arguments.data_dir, arguments.parts, *sizes), as_json=arguments.json))
        elif arguments.methods:
            methods = [name.strip() for name in arguments.methods.split(",")]
            print(chosen.evaluate(arguments.task, methods, arguments.data_dir, arguments.split))
        else:
            print(EVALUATIONS[arguments.task](arguments.data_dir, arguments.split))
    except (MedBriefError, OSError) as error:
        print(f"training: {error}", file=sys.stderr)
        return 2
    return 0


def _train(arguments: argparse.Namespace) -> Path:
    settings = read_settings(arguments.recipe, arguments.set)
    folder = arguments.output or Path("runs", Path(arguments.recipe).stem)
    if settings.get("kind") == "hscm":
        return train_hscm(from_settings(HscmRecipe, settings), arguments.data_dir, folder)
    if settings.get("kind") == "stack":
        return train_stack(from_settings(StackRecipe, settings), arguments.data_dir, folder)
    if settings.get("kind") == "ranker":
        return train_ranker(from_settings(RankerRecipe, settings), folder)
    recipe = from_settings(Recipe, settings)
    examples, held_out = (
        recipe_examples(recipe, arguments.data_dir, split) for split in ("train", "stopping")
    )
    return train(recipe, examples, held_out, folder)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m training")
    commands = parser.add_subparsers(dest="command", required=True)

    data = commands.add_parser("data", help="download the public data")
    data.add_argument("--host", default=GITHUB, help="GitHub or a mirror of it (default: %(default)s)")

    commands.add_parser("vocabulary", help="write the lexicon's lists of drug and disease names")

    fit = commands.add_parser("train", help="run a recipe, or resume it")
    fit.add_argument("recipe", help="a name in training/recipes, or a .toml file")
    fit.add_argument("--output", type=Path, help="the run's folder (default: runs/RECIPE)")
    fit.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="change one setting")

    tokens = commands.add_parser("target-tokens", help="speed a writer up, by the tokens that it was taught")
    tokens.add_argument("recipe", help="the recipe that it was trained with")
    tokens.add_argument("folder", type=Path, help="its weights")

    evaluate = commands.add_parser("evaluate", help="print a task's scores")
    evaluate.add_argument("task", choices=list(EVALUATIONS))
    evaluate.add_argument("--split", choices=["validation", "test"], default="validation")
    evaluate.add_argument("--methods", metavar="METHOD,...", help="only these, each set against the first")

    speed = commands.add_parser("benchmark", help="measure speed and memory")
    usual = ["tasks", "growth", "files", "generation", "scoring", "lexrank"]
    speed.add_argument(
        "--parts",
        nargs="+",
        choices=[*usual, "features"],
        default=usual,
        help="(default: all but features, which needs Chromium)",
    )
    speed.add_argument("--json", action="store_true", help="print one JSON object")
    speed.add_argument("--cases", type=int, default=30, help="cases a task (default: %(default)s)")
    speed.add_argument(
        "--sentences", type=int, default=120, help="timed beside ten times as many (default: %(default)s)"
    )
    speed.add_argument("--requests", type=int, default=0, help="also send this many, from 16 clients at once")

    for command in commands.choices.values():
        command.add_argument("--data-dir", type=Path, default=Path("data"), help="(default: %(default)s)")
    return parser


if __name__ == "__main__":
    sys.exit(main())
