"""Loads each model once. The frameworks take seconds to import, so they wait until a model is asked for."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from summarizers.errors import ModelError
from summarizers.models import hardware
from summarizers.models.engines import Encoder, Writer
from summarizers.models.roles import Role
from summarizers.models.usage import note_roles
from summarizers.results import Progress, no_progress

Model = TypeVar("Model")

_LOADED: dict[Hashable, Any] = {}
# transformers changes torch's global state while it loads.
_LOADING = threading.Lock()


def load_encoder(role: Role, progress: Progress = no_progress) -> Encoder:
    from summarizers.models.opening import open_encoder

    return load_with(open_encoder, role, progress, role.auto_class)


def load_writer(role: Role, progress: Progress = no_progress, *, on_cpu: bool = False) -> Writer:
    from summarizers.models.opening import open_writer

    return load_with(open_writer, role, progress, "cpu" if on_cpu else hardware.device())


def load_with(
    loader: Callable[..., Model], role: Role, progress: Progress = no_progress, *extra: str
) -> Model:
    """Calls `loader` once on the role's model name and `extra`, and turns any failure into advice.

    The model then counts among those of the result that is being made.
    """
    name = role.model_name
    key = (loader, name, hardware.precision(), hardware.chosen_device(), *extra)
    if key not in _LOADED:
        progress(0, f"Loading the {role.title} (it is downloaded on first use)")
        with _LOADING:
            try:
                if key not in _LOADED:
                    with hardware.memory_explained():
                        _LOADED[key] = loader(name, *extra)
            except ModelError:
                raise
            except Exception as error:  # the Hub, the disk and each file format raise their own kinds
                cause = str(error).strip().split("\n")[0]
                raise ModelError(
                    f"The {role.title} '{name}' could not be loaded. Check the connection to huggingface.co "
                    f"and try again, or set {role.variable} to a folder that holds the model. Cause: {cause}"
                ) from error
    note_roles(role)
    return _LOADED[key]
