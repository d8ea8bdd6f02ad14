"""One column of a CSV, TSV or spreadsheet. The translations go in a new column after the others."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from glossator.documents.cells import delimited, workbook_with_column
from glossator.indexes.errors import GlossatorError
from glossator.indexes.readers.tables import find_header, read_grid
from glossator.indexes.sources import Hints
from glossator.indexes.spelling import fold
from glossator.prompts.request import Line
from glossator.translation import Translation

_TOP_ROWS = 20


class Column:
    """A column is given by its heading or by its number, from 1."""

    def __init__(self, path: Path, column: str, target_name: str, draft_column: str = "", encoding: str = "") -> None:
        self._path, self._target_name = path, target_name
        self._grid = read_grid(path, encoding)
        self._header, source = self._find(column)
        draft = self._find(draft_column)[1] if draft_column else None
        self._first = 0 if self._header is None else self._header + 1
        body = zip(self._grid.lines[self._first :], self._grid.rows[self._first :], strict=True)
        self.lines = [Line(number, _cell(row, source), _cell(row, draft)) for number, row in body]

    def render(self, results: Iterable[Translation], suffix: str) -> Iterator[bytes]:
        above = [self._heading() if place == self._header else "" for place in range(self._first)]
        added = [*above, *(result.text for result in results)]
        if suffix == ".xlsx":
            yield workbook_with_column(self._path, self._grid, added)
            return
        width = max(map(len, self._grid.rows), default=0)
        rows = ([*row, *[""] * (width - len(row)), text] for row, text in zip(self._grid.rows, added, strict=True))
        own = self._grid.delimiter if suffix in ("", self._path.suffix.lower()) else ""
        # Without a byte-order mark, Excel reads a CSV file in the system's code page.
        yield delimited(rows, own or ("," if suffix == ".csv" else "\t")).encode(
            "utf-8-sig" if suffix == ".csv" else "utf-8"
        )

    def _heading(self) -> str:
        taken = {fold(cell.strip()) for cell in self._grid.rows[self._header or 0]}
        return f"{self._target_name} (Glossator)" if fold(self._target_name) in taken else self._target_name

    def _find(self, column: str) -> tuple[int | None, int]:
        """The header's row, if there is one, and the column's place."""
        rows = self._grid.rows[:_TOP_ROWS]
        named = [
            (n, p) for n, row in enumerate(rows) for p, cell in enumerate(row) if fold(cell.strip()) == fold(column)
        ]
        header = find_header(rows, Hints(self._target_name))
        if column.isdecimal() and 1 <= int(column) <= max(map(len, rows), default=0):
            return header, int(column) - 1
        if named:
            return next((found for found in named if found[0] == header), named[0])
        sample = rows[header] if header is not None else max(rows, key=len, default=[])
        choices = ", ".join(f"{place} ({cell[:30]!r})" for place, cell in enumerate(sample, 1))
        if not choices:
            raise GlossatorError(f"{self._path}: the table is empty. Check that it was saved.")
        raise GlossatorError(f"{self._path}: no column {column!r}. Give --column a heading or a number: {choices}.")


def _cell(row: Sequence[str], place: int | None) -> str:
    return row[place] if place is not None and place < len(row) else ""
