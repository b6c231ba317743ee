"""Keeps account of the models behind a result, also where their output was made earlier and kept."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Generic, TypeVar

from summarizers.models.identity import identify
from summarizers.models.roles import Role
from summarizers.results import ModelUsed

Value = TypeVar("Value")

# Each thread has its own, so requests that run side by side don't mix their models.
_USED: ContextVar[set[ModelUsed] | None] = ContextVar("models used", default=None)


def note(models: Iterable[ModelUsed]) -> None:
    if (used := _USED.get()) is not None:
        used.update(models)


def note_roles(*roles: Role) -> None:
    """For loaded models only."""
    note(identify(role.title, role.model_name) for role in roles)


@contextmanager
def recording() -> Iterator[set[ModelUsed]]:
    """Collects the models that are noted inside it. An outer recording gets them too."""
    used: set[ModelUsed] = set()
    token = _USED.set(used)
    try:
        yield used
    finally:
        _USED.reset(token)
        note(used)


def keep(store: dict[Any, Any], key: Hashable, make: Callable[[], Value]) -> Value:
    """Calls `make` once for a key, and notes its models each time that the value is asked for."""
    if key not in store:
        with recording() as used:
            store[key] = make(), used
    value, used = store[key]
    note(used)
    return value


class kept(Generic[Value]):
    """A `cached_property` for what a model had a part in."""

    def __init__(self, make: Callable[[Any], Value]) -> None:
        self._make, self._key, self.__doc__ = make, f"kept {make.__name__}", make.__doc__

    def __get__(self, instance: Any, owner: type | None = None) -> Value:
        if instance is None:
            return self  # type: ignore[return-value]
        return keep(vars(instance), self._key, lambda: self._make(instance))
