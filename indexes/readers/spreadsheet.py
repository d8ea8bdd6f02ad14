"""CSV, TSV and workbooks, with or without a header. PanLex and GATITOS word lists are such files."""

import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from glossator.indexes.readers.rows import Row, read_rows
from glossator.indexes.readers.source_file import SourceFile, clean
from glossator.indexes.readers.tables import (
    WORKBOOK_SUFFIXES,
    Grid,
    find_header,
    parse_delimited,
    pick_sheet,
    read_sheets,
)
from glossator.indexes.readers.typed_list import find_separator, parse_list
from glossator.indexes.spelling import fold

_HEADER_ROWS = 50


def read(file: SourceFile) -> None:
    grid = _sheet(file) if file.suffix in WORKBOOK_SUFFIXES else _text_grid(file)
    header = _header(file, grid)
    if header is not None:
        _note_rows_above(file, grid, header)
        file.source = replace(file.source, fields=_by_title(file.source.fields, _titles(grid.rows[header])))
    read_rows(file, list(named_rows(file, grid, header)))


def _text_grid(file: SourceFile) -> Grid:
    separator = find_separator(file.text, may_be_spaces=True)
    return parse_list(file.text, separator) if separator else parse_delimited(file.text, file.name)


def _sheet(file: SourceFile) -> Grid:
    sheets = read_sheets(file.source.path)
    grid = pick_sheet(sheets, file.name, file.source.fields.get("sheet", ""))
    others = [other for other in sheets if other is not grid and other.rows]
    for other in others:
        file.skip(None, f"the sheet {other.sheet!r}: to read it, add the file again with the field sheet={other.sheet}")
    if others:
        file.reading.fields["sheet"] = grid.sheet
    return grid


def _header(file: SourceFile, grid: Grid) -> int | None:
    """The index of the header row. The `header` field gives its line, or 0 for none."""
    line = file.source.fields.get("header")
    if line is None:
        named = {fold(clean(name)) for name in file.source.fields.values() if name and not name.isdecimal()}
        top = enumerate(grid.rows[:_HEADER_ROWS])
        holders = (index for index, row in top if len(named.intersection(map(fold, map(clean, row)))) > 1)
        return next(holders, find_header(grid.rows, file.hints))
    if not line.isdecimal() or (int(line) and int(line) not in grid.lines):
        raise file.error(f"`header` is set to {line!r}. Give the header's line number, or 0 if there is none.")
    file.reading.fields["header"] = line
    return grid.lines.index(int(line)) if int(line) else None


def _note_rows_above(file: SourceFile, grid: Grid, header: int) -> None:
    """Titles go unremarked, but not rows that could be data."""
    for line, row in zip(grid.lines, grid.rows[:header], strict=False):
        if sum(map(bool, row)) >= sum(map(bool, grid.rows[header])):
            file.skip(line, "a row above the header: if the file has no header, set the field header=0")


def _titles(header: Sequence[str]) -> dict[str, str]:
    """The name of each column by its number. A repeated title gets the number added."""
    titles: dict[str, str] = {}
    seen = set()
    for number, title in enumerate(map(clean, header), 1):
        titles[str(number)] = f"{title} {number}" if title and title in seen else title or str(number)
        seen.add(title)
    return titles


def _by_title(fields: Mapping[str, str], titles: Mapping[str, str]) -> dict[str, str]:
    """Settings may give a column by its number even where it has a title."""
    return {field: name if field in ("sheet", "header") else titles.get(name, name) for field, name in fields.items()}


def _is_rule(row: Sequence[str]) -> bool:
    """The dashes under a typed header."""
    return "---" in (line := "".join(row)) and not line.strip("-: ")


def named_rows(file: SourceFile, grid: Grid, header: int | None) -> Iterator[Row]:
    """The rows of data, by their columns' names. A column with no name of its own goes by its number."""
    heading, start = ([], 0) if header is None else (grid.rows[header], header + 1)
    titles = _titles(heading)
    numbered = zip(grid.lines[start:], grid.rows[start:], strict=True)
    body = [(line, row) for line, row in numbered if "".join(row).strip() and row != heading and not _is_rule(row)]
    width = len(heading) or statistics.mode([len(row) for _, row in body if len(row) > 1] or [1])
    for line, row in body:
        if grid.delimiter in (",", ";") and "".join(row[width:]).strip():
            file.skip(line, f"more cells than columns: put quotation marks around text that has a {grid.delimiter!r}")
        else:
            yield line, {titles.get(str(number), str(number)): cell for number, cell in enumerate(row, 1)}
