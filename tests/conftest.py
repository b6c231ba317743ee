import socket
from contextlib import contextmanager

import pytest
from hypothesis import settings

from summarizers import method_files
from summarizers.tasks import TASKS

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")

# Their tests turn on a model's thresholds.
IN_FLOAT32 = ("composing", "first_release", "grounding", "question", "report")


@pytest.fixture(scope="module")
def same_on_every_cpu():
    """int8 kernels differ from CPU to CPU, which could tip a sentence that lies at a threshold."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MEDBRIEF_PRECISION", "float32")
        yield


@pytest.fixture(autouse=True, scope="module")
def precision_of_the_folder(request):
    if request.path.parent.name in IN_FLOAT32:
        request.getfixturevalue("same_on_every_cpu")


@pytest.fixture(scope="session")
def no_added_methods():
    """A context whose added methods go with it. It gives a function that forgets them at once."""

    def forget():
        method_files._FILES.clear()
        for task in TASKS.values():
            task.methods._added.clear()

    @contextmanager
    def context():
        try:
            yield forget
        finally:
            forget()

    return context


@pytest.fixture
def added_methods(no_added_methods):
    with no_added_methods() as forget:
        yield forget


@pytest.fixture
def on_cpu(monkeypatch):
    monkeypatch.setenv("MEDBRIEF_DEVICE", "cpu")


@pytest.fixture(scope="session")
def free_port():
    def free_port():
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            return probe.getsockname()[1]

    return free_port
