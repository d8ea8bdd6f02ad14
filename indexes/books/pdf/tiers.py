"""Interlinear lines, known by their words starting at the same places, one under another."""

from collections.abc import Sequence

from glossator.indexes.books.examples import NUMBER
from glossator.indexes.books.lines import TIE, Kind, Line, plain
from glossator.indexes.books.pdf.rows import Row, Word
from glossator.indexes.books.translations import opens_quote

_TOLERANCE = 0.6  # points
_MOST_TIERS = 3


def mark_tiers(rows: Sequence[Row], lines: Sequence[Line]) -> None:
    """Mark the stacks of aligned rows that lead up to a quotation. Those that do not are tables."""
    for position, line in enumerate(lines):
        end = position if opens_quote(line.text) else 0
        while len(stack := _stack(rows, lines, end)) > 1:
            columns = [word.left for word in _words(rows[stack[0]])]
            for n in stack[1:]:
                columns = [left for left in columns if _starts_at(rows[n], left)]
            for level, n in enumerate(stack):
                lines[n].text, lines[n].kind, lines[n].level = _in_columns(rows[n], columns), Kind.TIER, level
                lines[n].opens &= bool(NUMBER.match(lines[n].text))
            line.opens = False
            end = stack[0]


def _stack(rows: Sequence[Row], lines: Sequence[Line], end: int) -> range:
    start = end - 1
    while start > 0 and end - start < _MOST_TIERS and _line_up(rows[start - 1], rows[start]):
        if lines[start - 1].kind in (Kind.HEADING, Kind.TIER) or NUMBER.match(lines[start].text):
            break
        start -= 1
    is_translation = start >= 0 and opens_quote(lines[end - 1].text)
    return range(0) if is_translation else range(max(start, 0), end)


def _line_up(upper: Row, lower: Row) -> bool:
    above, below = _words(upper), lower.words
    shared = sum(_starts_at(lower, word.left) for word in above)
    if len(above) == len(below) == shared:
        return True
    return shared >= 2 and shared >= min(len(above), len(below)) - 1 and shared >= 0.6 * max(len(above), len(below))


def _words(row: Row) -> list[Word]:
    """The row's words after any example number."""
    number = NUMBER.match(row.text)
    return row.words[len(plain(number[0]).split()) :] if number else row.words


def _starts_at(row: Row, left: float) -> bool:
    return any(abs(word.left - left) < _TOLERANCE for word in row.words)


def _in_columns(row: Row, columns: Sequence[float]) -> str:
    """The row with spaces between its columns only."""
    first = min(columns, default=row.right)
    return "".join(
        (" " if word.left < first or any(abs(word.left - left) < _TOLERANCE for left in columns) else TIE) + word.text
        for word in row.words
    ).strip(" " + TIE)
