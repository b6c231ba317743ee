import pytest


@pytest.fixture(autouse=True, scope="module")
def same_on_every_cpu():
    """int8 kernels differ from CPU to CPU, which could tip a sentence that lies at a threshold."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MEDBRIEF_PRECISION", "float32")
        yield
