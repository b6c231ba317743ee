"""Adversarial training by projected gradient descent on the input embeddings (Madry et al. 2018)."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from transformers import Trainer


@contextmanager
def perturbed(model: Any, noise: torch.Tensor) -> Iterator[None]:
    """Adds `noise` (batch, tokens, hidden) to the source's embeddings for one forward pass."""
    reader = model.get_encoder() if model.config.is_encoder_decoder else model

    def add_once(module: Any, inputs: Any, embeddings: torch.Tensor) -> torch.Tensor:
        hook.remove()  # the decoder may share this module, and its input stays clean
        return embeddings + noise

    hook = reader.get_input_embeddings().register_forward_hook(add_once)
    try:
        yield
    finally:
        hook.remove()


def worst_noise(model: Any, batch: dict[str, Any], *, steps: int, radius: float) -> torch.Tensor:
    """Noise that raises the loss, with a norm of at most `radius` for each example."""
    ids = batch["input_ids"]
    noise = torch.zeros(*ids.shape, model.config.hidden_size, device=ids.device)
    for _ in range(steps):
        with perturbed(model, noise.requires_grad_()):
            (gradient,) = torch.autograd.grad(model(**batch).loss, noise)
        direction = gradient / gradient.norm(dim=(1, 2), keepdim=True).clamp(min=1e-12)
        noise = (noise.detach() + 1.5 * radius / steps * direction).renorm(2, 0, radius)
    return noise


class AdversarialTrainer(Trainer):
    """Learns from each batch as it is and, with `pgd_steps`, again under its worst noise."""

    pgd_steps = 0
    pgd_radius = 0.0

    def training_step(self, model: Any, inputs: Any, num_items_in_batch: Any = None) -> torch.Tensor:
        loss = super().training_step(model, inputs, num_items_in_batch)
        if self.pgd_steps:
            batch = self._prepare_inputs(inputs)
            noise = worst_noise(self.model, batch, steps=self.pgd_steps, radius=self.pgd_radius)
            with perturbed(self.model, noise):
                super().training_step(model, inputs, num_items_in_batch)
        return loss
