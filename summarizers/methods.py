"""The one shape of every task's methods."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from summarizers.errors import InputError
from summarizers.results import Result
from summarizers.selection import Length

Input = TypeVar("Input")

PAPER_W = 0.99
MIN_W = 0.01


@dataclass(frozen=True)
class Settings:
    """What a user chooses. `w` weighs relevance against agreement, in the methods that have a chain."""

    method: str
    length: Length | None = None
    w: float = PAPER_W

    def __post_init__(self) -> None:
        if not isinstance(self.w, int | float) or not MIN_W <= self.w <= 1:
            raise InputError(f"w must be a number from {MIN_W} to 1.")


def _nothing(cases: Sequence[Any]) -> None:
    """For a method that gains nothing from seeing a batch."""


@dataclass(frozen=True)
class Method(Generic[Input, Result]):
    """`run` summarizes one case. `prepare` may first run a model on a batch, whose cases keep its output.

    A method is `slow` if it needs a large model or several.
    """

    title: str
    run: Callable[[Input, Settings], Result]
    prepare: Callable[[Sequence[Input]], None] = _nothing
    slow: bool = False


class Methods(Mapping[str, Method[Input, Result]]):
    """A task's methods by name. The first is its default."""

    def __init__(self, methods: Mapping[str, Method[Input, Result]]) -> None:
        self._methods = methods
        self.default = next(iter(methods))

    def __getitem__(self, name: str) -> Method[Input, Result]:
        return self._methods[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._methods)

    def __len__(self) -> int:
        return len(self._methods)

    def settings(self, method: object, length: Length | None = None, w: float = PAPER_W) -> Settings:
        if not isinstance(method, str) or method not in self:
            raise InputError(f"Unknown method. Choose one of: {', '.join(self)}.")
        return Settings(method, length, w)

    def run(self, case: Input, settings: Settings | None = None) -> Result:
        settings = settings or Settings(self.default)
        return self[settings.method].run(case, settings)
