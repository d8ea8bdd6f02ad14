"""A book's list of abbreviations, set as a table, a list or running text under a heading that names it."""

from collections.abc import Iterator

import regex

from glossator.indexes.books.lines import plain, unmarked

_HEADING = regex.compile(
    r"(?i)abbrevia|abr[eé]via|abkürz|afkorting|singkatan|сокращен|略語|缩略|vifupisho"
    r"|\bgloss(?:es|ing)\b|\bglosas\b|\bgloses\b|notational"
)
_LABEL = r"[\p{L}\d][\p{L}\d.:/>_]{0,11}"
_CELLS = regex.compile(r"\s*\t\s*|\s{2,}")
_ITEM = regex.compile(rf"(?:[-•*] )?({_LABEL}?)(?: ?[=:] ?| [-–—] | )(\S.*)")
_LIST_BREAK = regex.compile(rf"[;,] (?={_LABEL} ?[=:] ?\S)|; ")
_LONGEST_MEANING = 80


def lists_abbreviations(section: str) -> bool:
    return _HEADING.search(section) is not None


def abbreviations_in(line: str) -> Iterator[tuple[str, str]]:
    """The labels on one line of the list, in capitals, with their meanings."""
    cells = [plain(cell) for cell in _CELLS.split(unmarked(line).strip())]
    if len(cells) > 1:
        yield from _in_cells(cells)
        return
    for part in _LIST_BREAK.split(plain(line)):
        # Outside a table, only its capitals tell a label from the first word of a sentence.
        if (item := _ITEM.fullmatch(part)) and _is_capitals(item[1]) and len(item[2]) <= _LONGEST_MEANING:
            yield item[1], item[2].rstrip(".,;")


def _in_cells(cells: list[str]) -> Iterator[tuple[str, str]]:
    """A row may hold two lists side by side, or the morpheme between a label and its meaning."""
    starts = [n for n, cell in enumerate(cells[:-1]) if regex.fullmatch(_LABEL, cell) and _is_capitals(cell)]
    if not starts and regex.fullmatch(_LABEL, cells[0]) and cells[0].islower():
        starts = [0]
    for start, end in zip(starts, [*starts[1:], len(cells)], strict=False):
        meanings = [cell for cell in cells[start + 1 : end] if regex.match(r"[‘'\"(]?[\p{L}\d]{2}", cell)]
        if meanings and len(meanings[-1]) <= _LONGEST_MEANING:
            yield cells[start].upper(), meanings[-1]


def _is_capitals(label: str) -> bool:
    return label.isupper() or label in ("1", "2", "3")
