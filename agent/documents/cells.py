"""Write text into spreadsheets so that it stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from glossator.indexes.readers.tables import Grid

# An affix such as -ng or a number such as -5 can do nothing; after + - @, a call or a link needs ( | or !.
_FORMULA = re.compile(r"\s*(?:=|[-+@].*[(|!])", re.DOTALL)


def delimited(rows: Iterable[Sequence[str]], delimiter: str) -> str:
    """Rows as CSV or TSV. A cell that a spreadsheet would run gets the apostrophe that marks it as text."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    writer.writerows([f"'{cell}" if _FORMULA.match(cell) else cell for cell in row] for row in rows)
    return text.getvalue()


def workbook_with_column(path: Path, grid: Grid, added: Sequence[str]) -> bytes:
    """The workbook with one more column, keeping its other sheets and its formatting; or a new one from the grid."""
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    is_workbook = path.suffix.lower() in (".xlsx", ".xlsm")
    workbook = openpyxl.load_workbook(path, rich_text=True) if is_workbook else openpyxl.Workbook()
    sheet = workbook[grid.sheet] if is_workbook else workbook.active
    last = max(sheet.max_column * is_workbook, *map(len, grid.rows), 0) + 1
    for number, (row, text) in enumerate(zip(grid.rows, added, strict=True), 1):
        for place, value in [*enumerate(() if is_workbook else row, 1), (last, text)]:
            if value:
                sheet.cell(number, place, ILLEGAL_CHARACTERS_RE.sub("", value)).data_type = "s"
    saved = io.BytesIO()
    workbook.save(saved)
    return saved.getvalue()
