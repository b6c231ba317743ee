import pytest
import torch

from summarizers.models import hardware


@pytest.mark.parametrize(("has_kernels", "expected"), [(True, "cuda"), (False, "cpu")])
def test_a_gpu_is_chosen_only_if_torch_can_run_on_it(monkeypatch, has_kernels, expected):
    def ones(size, device):
        if not has_kernels:
            raise RuntimeError("CUDA error: no kernel image is available for execution on the device")
        return torch.zeros(size)

    monkeypatch.setattr(hardware, "_has_gpu_driver", lambda: True)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: False)
    monkeypatch.setattr(torch, "ones", ones)
    assert hardware._best_device.__wrapped__() == expected
