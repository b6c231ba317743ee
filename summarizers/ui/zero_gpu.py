"""Decides, on a ZeroGPU Space, which calls of a writer borrow a GPU. The rest run on the CPU."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gradio as gr
from gradio.context import LocalContext


def borrowing(lend: Callable[[Callable], Callable], write: Callable) -> Callable:
    """`lend` is `spaces.GPU`. Quota is a visitor's, so the warm-up and a batch's own thread spend none."""
    borrowed = lend(write)

    def run(*arguments: Any) -> Any:
        if LocalContext.request.get(None) is not None:
            with suppress(gr.Error):  # the quota is spent, or no GPU came free
                return borrowed(*arguments)
        return write(*arguments, on_cpu=True)

    return run
