"""What every format is reduced to: lines of text that remember the little formatting that carries meaning."""

import unicodedata
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

import regex

from glossator.indexes.errors import GlossatorError
from glossator.indexes.records import Origin, Skipped

# Unicode sets these characters aside for a program's own use, so no book has them. A tab separates cells.
ITALIC, END_ITALIC = "\ufdd0", "\ufdd1"
SUBSCRIPT, END_SUBSCRIPT = "\ufdd2", "\ufdd3"
TIE = "\ufdd4"  # a space, or nothing at all, that stays inside one column of an interlinear line

_MARKS = regex.compile(f"[{ITALIC}-{END_SUBSCRIPT}\u00ad\u200b\ufeff]")
_SEAM = regex.compile(f"{END_ITALIC}( *){ITALIC}")
_ITALICS = regex.compile(f"{ITALIC}([^{ITALIC}{END_ITALIC}]*){END_ITALIC}")
_SUBSCRIPTS = regex.compile(f"{SUBSCRIPT}[^{END_SUBSCRIPT}]*{END_SUBSCRIPT}")


class Kind(Enum):
    """What the format itself says that a line is. Most say no more than PROSE."""

    PROSE = auto()
    HEADING = auto()
    ROW = auto()
    EXAMPLE = auto()
    TIER = auto()  # one of the word-aligned lines of an example
    TRANSLATION = auto()


@dataclass(slots=True)
class Line:
    """`opens` starts a paragraph or table. `level` is a heading's depth, or a tier's place counted from 0."""

    text: str
    origin: Origin
    kind: Kind = Kind.PROSE
    opens: bool = False
    level: int = 0


@dataclass(slots=True)
class Book:
    lines: list[Line]
    files: list[Path]
    encoding: str = ""
    skipped: list[Skipped] = field(default_factory=list)
    abbreviations: dict[str, str] = field(default_factory=dict)  # declared, rather than listed in the lines


def styled(text: str, *, italic: bool = False, small_caps: bool = False, subscript: bool = False) -> str:
    if small_caps:
        text = text.upper()
    if subscript:
        return f"{SUBSCRIPT}{text}{END_SUBSCRIPT}"
    return f"{ITALIC}{text}{END_ITALIC}" if italic and text.strip() else text


def unmarked(text: str) -> str:
    """The text with its tabs and ties, but no styles."""
    return text if text.isascii() else _MARKS.sub("", text)


def plain(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(unmarked(text).replace(TIE, " ").split()))


def without_subscripts(text: str) -> str:
    return _SUBSCRIPTS.sub("", text) if SUBSCRIPT in text else text


def italics(text: str) -> list[str]:
    return [plain(run) for run in _ITALICS.findall(_SEAM.sub(r"\1", text))] if ITALIC in text else []


def check_size(path: Path, size: int, megabytes: int) -> None:
    if size > megabytes * 1_000_000:
        raise GlossatorError(f"{path}: over the limit of {megabytes} MB for such a grammar. Split it into volumes.")
