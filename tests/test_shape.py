import ast
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from summarizers import InputError
from summarizers.methods import Method
from summarizers.models import loading
from summarizers.tasks import TASKS

ROOT = Path(__file__).parent.parent
# A package imports only those in earlier rows.
LAYERS = [
    {"errors", "results"},
    {"text", "mmr", "method_files"},
    {"metrics"},
    {"clinical", "models", "selection", "estimates"},
    {"grounding"},
    {"methods"},
    {"composing"},
    {"answers", "passage", "question", "report"},
    {"tasks"},
    {"cases", "files", "adding"},
    {"batch"},
    {"ui"},
    {"cli"},
]
CASES = {
    "answers": {"question": "What helps?", "answers": ["Ice helps."]},
    "passage": {"question": "What helps?", "passage": "Ice helps."},
    "question": {"message": "I hurt my ankle on the stairs. What helps a sprain?"},
    "report": {"report": "The lungs are clear."},
}


def nodes(folder, kind):
    for path in (ROOT / folder).rglob("*.py"):
        yield from ((path, node) for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, kind))


def test_imports_run_one_way():
    row = {name: number for number, names in enumerate(LAYERS) for name in names}
    edges = {
        (path.relative_to(ROOT).parts[1].removesuffix(".py"), node.module.split(".")[1])
        for path, node in nodes("summarizers", ast.ImportFrom)
        if node.module.startswith("summarizers.") and path != ROOT / "summarizers/__init__.py"
    }
    assert [(a, b) for a, b in edges if a != b and row[a] <= row[b]] == []


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name for folder in ("summarizers", "training") for _, node in nodes(folder, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize(
    ("code", "allowed"),
    [
        ("import summarizers.cli", ()),
        ("summarizers.summarize_report('FINDINGS: No mass. Left PTX.', method='rules')", ()),
        ("summarizers.summarize_answers('What helps?', ['Ice helps.'], method='lead')", ("sklearn",)),
        ("summarizers.summarize_passage('What helps?', 'Ice helps.', method='lead')", ("sklearn",)),
    ],
)
def test_what_needs_no_model_loads_no_framework(code, allowed):
    frameworks = {"torch", "transformers", "onnxruntime", "gradio", "plotly", "sklearn"} - set(allowed)
    script = f"import sys, summarizers; {code}; print(sorted({frameworks} & sys.modules.keys()))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("task", "method", "models"),
    [
        ("answers", "local", {"answers-local", "leaflet-purposes", "leaflet-answers"}),
        ("answers", "mmr", {"all-MiniLM-L6-v2"}),
        ("passage", "cross-encoder", {"ms-marco-MiniLM-L6-v2"}),
        ("question", "own-words", {"question-focus", "question-type", "question-lines", "question-signs"}),
        ("report", "raw-general", {"report-general"}),
        ("report", "checked", {"report-sentences"}),
        ("report", "reworded", {"report-general", "report-router", "report-sentences"}),
    ],
)
def test_a_method_loads_only_its_own_models(monkeypatch, task, method, models):
    asked, load = set(), loading.load_with

    def watched(loader, role, *rest):
        asked.add(Path(role.model_name).name)
        return load(loader, role, *rest)

    monkeypatch.setattr(loading, "load_with", watched)
    [result] = TASKS[task].summarize_all([CASES[task]], method)
    assert (result.method, asked) == (method, models)


@pytest.mark.parametrize("name", TASKS)
def test_every_task_has_the_same_table_of_methods(name):
    task = TASKS[name]
    assert all(type(method) is Method for method in task.methods.values())
    assert type(task.methods.run(task.read(**CASES[name]))).__module__ == f"summarizers.{name}.result"
    with pytest.raises(InputError, match="Unknown method"):
        task.summarize_all([CASES[name]], "nonesuch")
