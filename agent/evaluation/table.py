"""A table of results, for a terminal, a page or JSON."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tabulate import tabulate

WINNER = "» "
_NUMBER = re.compile(rf"(?:{WINNER})?([-+]?\d[\d,]*(?:\.\d+)?)\*?")


@dataclass(frozen=True)
class Table:
    """Every cell is text. The first `labels` columns are words, and the rest are figures."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    labels: int = 1

    def __str__(self) -> str:
        alignment = ["left" if column < self.labels else "right" for column in range(len(self.headings))]
        body = tabulate(self.rows, self.headings, disable_numparse=True, colalign=alignment if self.rows else None)
        return "\n".join([self.title, body, *self.notes])

    def as_json(self) -> dict[str, object]:
        values = ([*row[: self.labels], *map(_value, row[self.labels :])] for row in self.rows)
        rows = [dict(zip(self.headings, row, strict=True)) for row in values]
        return {"title": self.title, "rows": rows, "notes": list(self.notes)}


def _value(cell: str) -> float | str | None:
    return float(number[1].replace(",", "")) if (number := _NUMBER.fullmatch(cell)) else cell or None


def figure(value: float | None, form: str = ".2f") -> str:
    return "" if value is None else format(value, form)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"
