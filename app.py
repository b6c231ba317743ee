"""The entry point of a Hugging Face Space. Anywhere else it serves on this machine only."""

from summarizers.ui.launch import launch
from summarizers.ui.page import on_space

if __name__ == "__main__":
    launch("0.0.0.0" if on_space() else "127.0.0.1").block_thread()
