"""How slow work reports to whoever started it. The library never prints."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

Step = TypeVar("Step")


class Progress(Protocol):
    def __call__(self, steps: Sequence[Step], label: str, /) -> Iterable[Step]:
        """Yield the steps, showing how far the work has come."""


def silent(steps: Sequence[Step], label: str, /) -> Iterable[Step]:
    return steps
