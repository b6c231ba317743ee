"""Follows the README and the manual. A `text` block is what the sample before it prints."""

import doctest
import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest
import xlsxwriter

from summarizers import cli
from summarizers.tasks import TASKS
from summarizers.ui.launch import launch
from training import __main__ as training
from training.kit.recipe import read_settings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
PAGE_ADDRESS = "http://127.0.0.1:7860"
# They install, upload or start something that isn't ours.
NOT_RUN = {"source", "pip", ".venv/bin/hf", "llama-server"}


class Block(NamedTuple):
    language: str
    text: str


def read(path):
    return path.read_text(encoding="utf-8")


def blocks(page):
    return [Block(language, textwrap.dedent(text)) for _, language, text in FENCE.findall(read(page))]


def check_training_command(words):
    """Training takes minutes, so its commands are only parsed."""
    arguments = training._parser().parse_args(words)
    if hasattr(arguments, "recipe"):
        assert read_settings(arguments.recipe, getattr(arguments, "set", []))


class Follower:
    """Does what one page says, in order, in the present folder."""

    def __init__(self, monkeypatch, address):
        self.patch, self.address, self.names, self.program = monkeypatch, address, {}, ""

    def follow(self, block):
        """Returns what was printed."""
        text = block.text.replace(PAGE_ADDRESS, self.address) if self.address else block.text
        with redirect_stdout(io.StringIO()) as printed:
            getattr(self, block.language)(text)
        return printed.getvalue()

    def python(self, text):
        self.program = text
        if text != read(ROOT / "examples/my_methods.py"):  # which the page then names in MEDBRIEF_METHODS
            exec(text, self.names)

    def diff(self, text):
        """Edits a copy of the package, and runs the last program on that."""
        header, *lines = text.splitlines(keepends=True)
        leave = shutil.ignore_patterns("weights", "__pycache__")
        shutil.copytree(ROOT / "summarizers", "edited/summarizers", ignore=leave, dirs_exist_ok=True)
        path = Path("edited", header.split()[1])
        old, new = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
        assert read(path).count(old) == 1
        path.write_text(read(path).replace(old, new), encoding="utf-8")
        print(subprocess.check_output([sys.executable, "-c", self.program], cwd="edited", text=True))

    def sh(self, text):
        if "curl " in text:
            answer = subprocess.check_output(["bash", "-ec", text], text=True)
            print(answer.replace("event: heartbeat\ndata: null\n\n", ""))
            return
        for line in text.replace("\\\n", " ").splitlines():
            words = shlex.split(os.path.expandvars(line), comments=True)
            self.command([own for word in words for own in _expanded(word)])

    def command(self, words):
        match words:
            case ["export", *settings]:
                for setting in settings:
                    self.patch.setenv(*setting.split("=", 1))
            case [setting] if "=" in setting:
                self.command(["export", setting])
            case [setting, *rest] if "=" in setting:
                # A model or a login that this folder lacks.
                assert f"`{setting.partition('=')[0]}`" in read(ROOT / "docs/hosting.md")
                self.parse(rest[rest.index("medbrief") + 1 :])
            case ["echo", text, "|", *rest]:
                self.patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
                self.command(rest)
            case ["cp", source, target]:
                shutil.copy(source, target)
            case ["cat", path]:
                print(read(Path(path)))
            case ["medbrief", *rest]:
                # The page would never return, and a writer's server is the reader's own.
                if self.parse(rest).task and "server" not in rest:
                    assert cli.main(rest) == 0
            case ["python", "-m", "training", *rest]:
                check_training_command(rest)
            case ["make", target, *_]:
                assert f"\n{target}:" in read(ROOT / "Makefile")
            case _:
                assert words[0] in NOT_RUN

    def parse(self, words):
        return cli._parser(words).parse_args(words)


def _expanded(word):
    return sorted(map(str, Path().glob(word))) if "*" in word else [word]


@pytest.fixture
def clone(tmp_path, monkeypatch, added_methods):
    """The files that the samples read. One made-up question stands in for the MEDIQA set."""
    monkeypatch.chdir(tmp_path)
    for name in ("assets", "examples"):
        shutil.copytree(ROOT / name, name)
    Path(folder := "data/mediqa2021/Task2/Validation").mkdir(parents=True)
    with xlsxwriter.Workbook(f"{folder}/Answers.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["question_id", "7", "7"])
        sheet.write_column(0, 1, ["Answer", "Ice helps a sprain.", "So does rest."])
    Path(folder, "ShortQuestions.txt").write_text("7||What helps a sprain?\n")
    for kind in ("Extractive", "Abstrative"):
        Path(folder, f"Multi{kind}Summaries.txt").write_text("7||Ice helps a sprain.\n")


@pytest.fixture
def address(page, free_port):
    if not any(PAGE_ADDRESS in block.text and block.language == "python" for block in blocks(page)):
        yield None
        return
    served = launch(port=free_port())
    yield served.local_url.rstrip("/")
    served.close()


def name_of(path):
    return str(path.relative_to(ROOT))


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=name_of)
def test_the_samples_run_and_print_what_is_shown(page, same_on_every_cpu, clone, address, monkeypatch):
    follower, printed = Follower(monkeypatch, address), None
    for block in blocks(page):
        if block.language == "text":
            shown, flags = block.text.strip(), doctest.ELLIPSIS
            assert doctest.OutputChecker().check_output(shown, printed.strip(), flags), printed
        elif block.language not in ("", "powershell"):
            printed = follower.follow(block)


def test_the_training_commands_in_the_prose_parse():
    commands = [own for page in PAGES for own in re.findall(r"`python -m training ([^`]+)`", read(page))]
    recipes = re.findall(r"`([\w-]+ --set [^`]+)`", read(ROOT / "docs/training.md"))
    assert len(commands) > 10 and recipes
    for command in [*commands, *(f"train {recipe}" for recipe in recipes)]:
        check_training_command(shlex.split(command))


def test_every_evaluation_and_method_is_in_the_manual():
    results, methods = read(ROOT / "docs/results.md"), read(ROOT / "docs/methods.md")
    assert [name for name in training.EVALUATIONS if f"evaluate {name}`" not in results] == []
    assert [name for task in TASKS.values() for name in task.methods if f"`{name}`" not in methods] == []


def test_the_worked_example_is_shown_as_it_is():
    assert Block("python", read(ROOT / "examples/my_methods.py")) in blocks(ROOT / "docs/adding.md")


def anchors(page):
    headings = re.findall(r"^#+ (.+)", FENCE.sub("", read(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    cards = [path for name in ("summarizers", "training") for path in (ROOT / name).rglob("*.md")]
    links = [
        (page, page.parent / path if path else page, anchor)
        for page in [*PAGES, ROOT / "CHANGELOG.md", *cards]
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", FENCE.sub("", read(page)))
    ]
    broken = [
        (name_of(page), target.name, anchor)
        for page, target, anchor in links
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []
    assert set(PAGES[1:]) <= {target for page, target, _ in links if page == PAGES[0]}
