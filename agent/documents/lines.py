"""One sentence a line: output line n is the translation of input line n."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from glossator.prompts.request import Line
from glossator.translation import Translation


def split_lines(text: str) -> list[str]:
    """Only a line feed ends a line: a form feed or a Unicode separator would shift every line after it."""
    return text.removesuffix("\n").split("\n") if text else []


@dataclass(frozen=True)
class Lines:
    lines: Sequence[Line]

    def render(self, results: Iterable[Translation], suffix: str) -> Iterator[bytes]:
        return (f"{' '.join(result.text.splitlines())}\n".encode() for result in results)
