"""The cells of CSV, TSV and spreadsheet files, and the header among them."""

import csv
import io
import itertools
import re
import string
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from glossator.indexes.errors import GlossatorError
from glossator.indexes.readers.decoding import MAX_FILE_BYTES, read_bytes, read_text
from glossator.indexes.readers.labels import is_heading, parse_label, tag_label
from glossator.indexes.sources import Hints

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
MAX_CELLS = 10_000_000
_DELIMITERS = "\t;,|"
_EXCEL_DELIMITER_LINE = re.compile(r'"?sep=(.)"?\n')
_SAMPLE_ROWS = 200
_TITLE_ROWS = 12


@dataclass(frozen=True)
class Grid:
    """Every row as it stands, empty ones too. `lines` gives the line or row number at which each starts."""

    rows: list[list[str]]
    lines: Sequence[int]
    delimiter: str = ""
    sheet: str = ""
    encoding: str = ""


def read_grid(path: Path, encoding: str = "", sheet: str = "") -> Grid:
    """The rows of a delimited file, or of one sheet of a workbook: the one named, or else the fullest."""
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        sheets = read_sheets(path)
        return pick_sheet(sheets, path.name, sheet)
    text, encoding = read_text(path, encoding)
    grid = parse_delimited(text, path.name)
    return Grid(grid.rows, grid.lines, grid.delimiter, encoding=encoding)


def find_header(rows: Sequence[Sequence[str]], hints: Hints = Hints()) -> int | None:  # noqa: B008
    """The index of the row that names the columns, under any title rows; None if the data has no header."""
    best, most, widest = None, 0, 0
    filled_rows = ((index, cells) for index, row in enumerate(rows) if (cells := _filled(row)))
    top = list(itertools.islice(filled_rows, _TITLE_ROWS))
    narrowest = min(2, max((len(cells) for _, cells in top), default=0))
    if top and _is_stock_header(top[0][1], hints):
        return top[0][0]
    for index, cells in top:
        headings = [cell for cell in cells if is_heading(cell, hints)]
        # One familiar word does not make a header of a row that stands among others like it.
        is_convincing = len(headings) > 1 or (len(cells) > widest and any(_heads_alone(h, cells) for h in headings))
        if len(cells) >= narrowest and len(headings) > most and is_convincing:
            best, most = index, len(headings)
        widest = max(widest, len(cells))
    return best


def _is_stock_header(cells: Sequence[str], hints: Hints) -> bool:
    """`Column1, Column2`, `A, B`, a flashcard's `Front, Back`, or language tags with the pivot's among them."""
    names = [cell.lower() for cell in cells]
    stem = names[0].rstrip(string.digits)
    runs = ([f"{stem}{n}" for n in range(first, first + len(names))] for first in (0, 1))
    if len(names) > 1 and ((stem and names in runs) or list(cells) == list(string.ascii_uppercase[: len(cells)])):
        return True
    are_tags = len(names) > 1 and all(re.fullmatch(r"[a-z]{2,3}(?:[-_]\w+)*", name) for name in names)
    if are_tags and any(tag_label(name).names(hints.pivot or "en") for name in names):
        return True
    return sorted(names) in (["back", "front"], ["language", "pivot"])


def _heads_alone(heading: str, cells: Sequence[str]) -> bool:
    """A word list may well start with `de, of`, `kata, dog` or `neno, word`; `word, Pijin` is a header."""
    label = parse_label(heading)
    if not label.kind:
        return len(label.rest) > 3
    if label.rest or not heading.islower():
        return True
    if len(heading) <= 4 and heading not in ("word", "text", "id"):
        return any(cell.istitle() and parse_label(cell).code for cell in cells)
    return heading == cells[0] or label.kind in ("gloss", "translation", "definition")


def _filled(row: Sequence[str]) -> list[str]:
    return [cell.strip() for cell in row if cell.strip()]


def regularity(text: str, delimiter: str) -> float:
    """The share of the first rows that the delimiter cuts into the same number of cells, two or more."""
    sample = io.StringIO(text[: csv.field_size_limit() - 1].replace("\0", ""))
    rows = (row for row in csv.reader(sample, delimiter=delimiter, skipinitialspace=True) if _filled(row))
    widths = Counter(map(len, itertools.islice(rows, _SAMPLE_ROWS)))
    return max((count for width, count in widths.items() if width > 1), default=0) / max(1, widths.total())


def _find_delimiter(text: str, name: str) -> str:
    top = text[:10_000].split("\n")[:_SAMPLE_ROWS]
    # Tabs are never part of a sentence, as commas and semicolons are.
    if name.lower().endswith((".tsv", ".tab")) and "\t" in text:
        return "\t"
    usual = "," if name.lower().endswith(".csv") else "\t"
    has_header = {
        mark: find_header([line.split(mark) for line in top if mark in line]) is not None for mark in _DELIMITERS
    }
    return max(_DELIMITERS, key=lambda mark: (regularity(text, mark) + has_header[mark] / 4, mark in ("\t", usual)))


def parse_delimited(text: str, name: str, delimiter: str = "") -> Grid:
    """The rows of delimited text. The delimiter is found if it is not given."""
    if declared := _EXCEL_DELIMITER_LINE.match(text):
        delimiter, text = declared[1], text[declared.end() - 1 :]
    delimiter = delimiter or _find_delimiter(text, name)
    try:
        numbered = list(_quoted_rows(text, name, delimiter))
    except GlossatorError:
        if delimiter not in "\t|":
            raise
        # Most tab-separated files have no quoting: their quotation marks are text.
        numbered = list(enumerate((line.split(delimiter) for line in text.removesuffix("\n").split("\n")), 1))
    return Grid([row for _, row in numbered], [line for line, _ in numbered], delimiter)


def _quoted_rows(text: str, name: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            if delimiter == "\t" and reader.line_num > line and any("\t" in cell for cell in row):
                raise csv.Error("a quoted cell runs into other rows")
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        remedy = 'Close the quotation mark, or double it ("") if it is text.'
        raise GlossatorError(f"{name}:{line}: cannot read this row ({error}). {remedy}") from None


def read_sheets(path: Path) -> list[Grid]:
    """Each sheet of a workbook."""
    import python_calamine

    data = io.BytesIO(read_bytes(path))
    try:
        if zipfile.is_zipfile(data) and sum(part.file_size for part in zipfile.ZipFile(data).filelist) > MAX_FILE_BYTES:
            raise GlossatorError(
                f"{path.name}: unpacks to over {MAX_FILE_BYTES // 10**6} MB. Split it, or save as CSV."
            )
        data.seek(0)
        workbook = python_calamine.load_workbook(data)
        sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in workbook.sheet_names]
    except (python_calamine.CalamineError, zipfile.BadZipFile) as error:
        raise GlossatorError(f"{path.name}: not a readable workbook ({error}). Save it again as xlsx or CSV.") from None
    if sum((sheet.total_height + 1) * (sheet.total_width + 1) for sheet in sheets) > MAX_CELLS:
        raise GlossatorError(f"{path.name}: over the limit of {MAX_CELLS:,} cells. Delete unused rows and columns.")
    cells = ([list(map(_shown, row)) for row in sheet.to_python(skip_empty_area=False)] for sheet in sheets)
    return [Grid(rows, range(1, len(rows) + 1), sheet=sheet.name) for sheet, rows in zip(sheets, cells, strict=True)]


def _shown(cell: object) -> str:
    """A cell as the spreadsheet shows it: 1, not 1.0."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def pick_sheet(sheets: Sequence[Grid], name: str, wanted: str = "") -> Grid:
    """The sheet of that name, or else the one with the most rows of data."""
    named = [grid for grid in sheets if wanted in ("", grid.sheet)]
    if not named:
        raise GlossatorError(f"{name}: no sheet {wanted!r}. Choose from: {', '.join(grid.sheet for grid in sheets)}.")
    return max(named, key=lambda grid: sum(len(_filled(row)) > 1 for row in grid.rows))
