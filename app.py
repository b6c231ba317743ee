"""The entry point of a Hugging Face Space. Anywhere else it serves on this machine only."""

from functools import partial

import spaces  # ZeroGPU must patch torch before anything else imports it

from summarizers.answers.paragraph import WRITER
from summarizers.models.generation import run_writers_through
from summarizers.models.hardware import on_zero_gpu
from summarizers.models.loading import load_writer
from summarizers.tasks import WRITERS, warm_up_in_background
from summarizers.ui.launch import launch
from summarizers.ui.page import on_space
from summarizers.ui.zero_gpu import borrowing

# Visitors have a few GPU minutes a day, and each call reserves this much.
GPU_SECONDS = 20

if __name__ == "__main__":
    if on_zero_gpu():
        # ZeroGPU takes the weights that are on "cuda" at launch.
        for role in (*WRITERS, WRITER):
            load_writer(role)
        run_writers_through(partial(borrowing, spaces.GPU(duration=GPU_SECONDS)))
    page = launch("0.0.0.0" if on_space() else "127.0.0.1")
    warm_up_in_background()
    page.block_thread()
