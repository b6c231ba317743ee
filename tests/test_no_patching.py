import ast
from pathlib import Path

ROOT = Path(__file__).parent.parent
TEST_TOOLS = {"unittest", "mock", "pytest", "pytest_mock"}


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield (node.module or "").split(".")[0]


def test_the_product_and_its_training_import_nothing_that_patches():
    paths = [ROOT / "app.py", *(ROOT / "summarizers").rglob("*.py"), *(ROOT / "training").rglob("*.py")]
    imports = {path: set(imported(path)) for path in paths}
    assert "numpy" in set().union(*imports.values())
    assert [path for path, names in imports.items() if names & TEST_TOOLS] == []
