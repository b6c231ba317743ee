import ast
import subprocess
import sys
from collections import Counter
from importlib import import_module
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
    {"grounding", "charts"},
    {"methods"},
    {"composing"},
    {"answers", "passage", "question", "report"},
    {"tasks"},
    {"cases", "files", "adding"},
    {"batch"},
    {"ui"},
    {"cli"},
]
# What the docs promise to keep, and so all that the page may use.
PUBLIC = {"summarizers", *(f"summarizers.{name}" for name in ("batch", "charts", "metrics", "tasks"))}
RESULT_TYPES = {f"summarizers.{name}.result" for name in (*TASKS, "composing")}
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


def offered(name):
    """A public module's `__all__`, or the names that a module of result types itself defines."""
    if name in PUBLIC:
        return {*import_module(name).__all__, *(own.removeprefix(f"{name}.") for own in PUBLIC)}
    if name not in RESULT_TYPES:
        return set()
    body = ast.parse(Path(import_module(name).__file__).read_bytes()).body
    constants = [target.id for node in body if isinstance(node, ast.Assign) for target in node.targets]
    return {*constants, *(node.name for node in body if isinstance(node, ast.ClassDef))}


def test_the_page_uses_only_the_public_api():
    plain = [alias.name for _, node in nodes("summarizers/ui", ast.Import) for alias in node.names]
    assert [name for name in plain if name.startswith("summarizers")] == []
    ours = [
        (path.name, node.module, alias.name)
        for path, node in nodes("summarizers/ui", ast.ImportFrom)
        for alias in node.names
        if node.level
        or (node.module.startswith("summarizers") and not node.module.startswith("summarizers.ui"))
    ]
    assert len(ours) > 20 and [own for own in ours if own[2] not in offered(own[1])] == []


def test_the_page_and_the_charts_import_no_model_library():
    imported = {
        name.partition(".")[0]
        for folder in ("summarizers/ui", "summarizers/charts")
        for _, node in nodes(folder, (ast.Import, ast.ImportFrom))
        for name in ([node.module] if isinstance(node, ast.ImportFrom) else [own.name for own in node.names])
    }
    assert "plotly" in imported and imported.isdisjoint({"torch", "transformers", "onnxruntime", "sklearn"})


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name for folder in ("summarizers", "training") for _, node in nodes(folder, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize(
    ("code", "allowed"),
    [
        ("import summarizers.cli", ()),
        ("import summarizers.charts", ("plotly",)),
        ("summarizers.summarize_report('FINDINGS: Left PTX.', method='rules', explain=True)", ()),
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
        (
            "question",
            "own-words",
            {"question-focus", "question-type", "question-lines", "question-signs", "question-routes"},
        ),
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
