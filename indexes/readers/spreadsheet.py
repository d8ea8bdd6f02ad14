"""CSV, TSV and workbooks, with or without a header. PanLex and GATITOS word lists are such files."""

from collections import Counter
from collections.abc import Iterator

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


def read(file: SourceFile) -> None:
    grid = _sheet(file) if file.suffix in WORKBOOK_SUFFIXES else parse_delimited(file.text, file.name)
    read_rows(file, list(named_rows(file, grid, _header(file, grid))))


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
        index = find_header(grid.rows, file.hints)
        named = [name for field, name in file.source.fields.items() if field != "sheet" and name and not name.isdigit()]
        if named:
            wanted = clean(named[0]).casefold()
            holders = (n for n, row in enumerate(grid.rows[:50]) if wanted in (clean(cell).casefold() for cell in row))
            return next(holders, index)
        return index
    if not line.isdecimal() or (int(line) and int(line) not in grid.lines):
        raise file.error(f"`header` is set to {line!r}. Give the header's line number, or 0 if there is none.")
    file.reading.fields["header"] = line
    return grid.lines.index(int(line)) if int(line) else None


def named_rows(file: SourceFile, grid: Grid, header: int | None) -> Iterator[Row]:
    """The rows of data, by their columns' names. A column with no name of its own goes by its number."""
    titles = [] if header is None else [clean(cell) for cell in grid.rows[header]]
    names = {n: f"{title} {n + 1}" if titles.index(title) < n else title for n, title in enumerate(titles) if title}
    start = 0 if header is None else header + 1
    body = [
        (line, row) for line, row in zip(grid.lines[start:], grid.rows[start:], strict=True) if "".join(row).strip()
    ]
    widths = Counter(len(row) for _, row in body)
    width = max(len(titles), max(widths, key=widths.__getitem__, default=0) if not titles else 0)
    for line, row in body:
        if grid.delimiter in (",", ";") and "".join(row[width:]).strip():
            file.skip(line, f"more cells than columns: put quotation marks around text that has a {grid.delimiter!r}")
        elif row != grid.rows[start - 1] or header is None:
            yield line, {names.get(n) or str(n + 1): cell for n, cell in enumerate(row)}
