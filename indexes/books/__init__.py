"""Grammar books: their passages, the examples in them, and their abbreviations.

A format's module turns a file into lines (`lines.Book`). All that follows is shared: see `assembly`.
"""

from importlib import import_module
from pathlib import Path

from glossator.indexes.errors import GlossatorError
from glossator.indexes.records import Reading
from glossator.indexes.sources import Hints, Source

# Each format is the module of that name, with a function `read(source) -> Book`.
FORMATS = {
    "markdown": (".md", ".markdown"),
    "text": (".txt", ".text"),
    "latex": (".tex", ".ltx"),
    "pdf": (".pdf",),
    "docx": (".docx",),
}
SUFFIXES = {suffix: name for name, suffixes in FORMATS.items() for suffix in suffixes}


def read_book(source: Source, hints: Hints = Hints()) -> Reading:  # noqa: B008 (Hints is frozen)
    """Read a grammar: one file, or the folder of a LaTeX book."""
    from glossator.indexes.books.assembly import assemble

    if not source.path.exists():
        raise GlossatorError(f"{source.path}: no such file. Check the grammar's path.")
    name = source.format or _format_of(source.path)
    if name not in FORMATS:
        raise GlossatorError(f"{source.path}: not a format for grammars. Save it as one of {', '.join(SUFFIXES)}.")
    try:
        book = import_module(f"{__name__}.{name}").read(source)
    except OSError as error:
        raise GlossatorError(f"{error.filename or source.path}: {error.strerror}. Check that it opens.") from error
    reading = assemble(book, name, hints)
    if not reading.contents.passages:
        cause = "".join(f" ({skipped.reason})" for skipped in reading.skipped[:1])
        raise GlossatorError(f"{source.path}: no text found{cause}. Check that this is the grammar.")
    return reading


def _format_of(path: Path) -> str:
    return "latex" if path.is_dir() else SUFFIXES.get(path.suffix.lower(), "")
