"""Texts as people keep them, taken apart into lines and put together again from the results."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from glossator.prompts.request import Line
from glossator.translation import Translation


class Document(Protocol):
    @property
    def lines(self) -> Sequence[Line]: ...

    def render(self, results: Iterable[Translation], suffix: str) -> Iterator[bytes]:
        """The output, piece by piece as results come. `suffix` is the output file's."""
