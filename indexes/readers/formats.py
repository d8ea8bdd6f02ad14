"""The formats, and how each is recognised. A format is a module with `read(file)`, loaded only when it is used."""

import gc
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import NamedTuple

from glossator.indexes import books
from glossator.indexes.errors import GlossatorError
from glossator.indexes.readers.cldf_tables import is_cldf
from glossator.indexes.readers.source_file import SourceFile
from glossator.indexes.readers.tables import WORKBOOK_SUFFIXES, regularity
from glossator.indexes.readers.typed_list import find_separator
from glossator.indexes.records import Reading
from glossator.indexes.sources import Hints, Role, Source

_HEAD_CHARACTERS = 50_000
BOOK_SUFFIXES = tuple(suffix for suffix, name in books.SUFFIXES.items() if name != "text")
_RECORD_FIELDS = ("headword", "gloss", "definition", "part_of_speech", "variant", "text", "translation")
_FIELDS = (*_RECORD_FIELDS, "morphemes", "gloss_line", "spare_gloss", "sheet", "header", "language", "order")


class Format(NamedTuple):
    """`role` is None where it depends on the contents."""

    module: str
    role: Role | None
    matches: Callable[[SourceFile], bool]


def _head_has(pattern: str, *suffixes: str) -> Callable[[SourceFile], bool]:
    return lambda file: file.suffix in suffixes or re.search(pattern, file.text[:_HEAD_CHARACTERS]) is not None


def _root_is(name: str, *suffixes: str) -> Callable[[SourceFile], bool]:
    return _head_has(rf"(?s)\A\s*+(?=<).*?<(?:\w+:)?{name}[\s>]", *suffixes)


def _markers(file: SourceFile) -> set[str]:
    """The markers at the top of a backslash file; none if it is another kind of text."""
    lines = [line for line in file.text[:_HEAD_CHARACTERS].split("\n") if line.strip()]
    markers = [match[1] for line in lines if (match := re.match(r"\s*\\(\w+)(?:[\s@]|$)", line))]
    return set(markers) if 4 * len(markers) > len(lines) else set()


def _is_backslash_dictionary(file: SourceFile) -> bool:
    markers = _markers(file)
    if file.source.role == "dictionary" or "headword" in file.source.fields:
        return bool(markers)
    markers = {marker.partition("_")[0] for marker in markers}
    return bool(markers & {"lx", "lex", "lxm", "hw"}) and not markers & {"t", "tx"}


def _is_delimited(file: SourceFile) -> bool:
    if file.suffix in (".csv", ".tsv", ".tab") or file.source.role:
        return True
    # A few lines of prose may have a comma each by chance.
    if file.text.strip().count("\n") >= 2 and (
        any(regularity(file.text, mark) >= 0.9 for mark in ",;|") or find_separator(file.text, may_be_spaces=False)
    ):
        return True
    return regularity(file.text, "\t") >= 0.7


# Tried in order: those known without reading any text come first.
FORMATS = {
    "cldf": Format("cldf", None, lambda file: is_cldf(file.source.path)),
    "workbook": Format("spreadsheet", None, lambda file: file.suffix in WORKBOOK_SUFFIXES),
    "usfm": Format("usfm", "sentences", _head_has(r"(?ms)\A\s*\\id \w{3}\b.*\\v \d", ".usfm")),
    "parallel": Format("parallel", None, lambda file: file.source.pivot_path is not None),
    "lift": Format("lift", "dictionary", _root_is("lift", ".lift")),
    "flextext": Format("flextext", "sentences", _root_is("interlinear-text", ".flextext")),
    "elan": Format("elan", "sentences", _root_is("ANNOTATION_DOCUMENT", ".eaf")),
    "tmx": Format("tmx", "sentences", _root_is("tmx", ".tmx")),
    "xliff": Format("xliff", "sentences", _root_is("xliff", ".xlf", ".xliff")),
    "json": Format("json_records", None, _head_has(r'\A[\s\[]*+\{\s*"', ".json", ".jsonl", ".ndjson")),
    "toolbox-dictionary": Format("toolbox_dictionary", "dictionary", _is_backslash_dictionary),
    "interlinear": Format("toolbox_text", "sentences", lambda file: bool(_markers(file))),
    "table": Format("spreadsheet", None, _is_delimited),
}


def read(source: Source, hints: Hints = Hints()) -> Reading:  # noqa: B008
    """A source's records. Its role, format, encoding and fields are worked out where they are not given."""
    if not source.path.exists():
        raise GlossatorError(f"{source.path}: no such file. Check the path.")
    file = SourceFile(source, hints)
    name = None if source.role == "grammar" else find_format(file)
    if name is None:
        return _read_book(file)
    _check_settings(file, name)
    file.reading.format = name
    with _collector_paused():
        import_module(f"{__package__}.{FORMATS[name].module}").read(file)
    reading = file.reading
    reading.skipped.sort(key=lambda skipped: (skipped.origin.file, skipped.origin.line or 0))
    if source.role and reading.skipped and not (reading.contents.entries or reading.contents.sentences):
        first = reading.skipped[0]
        raise GlossatorError(f"{first.origin}: {first.reason}, and no record could be read. See `glossator inspect`.")
    return reading


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Records are all kept, so looking for garbage among them only costs: a quarter of the time on a large file."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def find_format(file: SourceFile) -> str | None:
    """The name of the file's format, or None if it can only be a book."""
    if file.source.format:
        return None if file.source.format in books.FORMATS else file.source.format
    if file.source.path.is_dir():
        return "cldf" if is_cldf(file.source.path) else None
    if file.suffix in BOOK_SUFFIXES and not file.source.pivot_path:
        return None
    return next((name for name, format in FORMATS.items() if format.matches(file)), None)


def _read_book(file: SourceFile) -> Reading:
    source = file.source
    if source.role in ("dictionary", "sentences"):
        raise file.error(f"cannot be read as {source.role}. Give it with --grammar, or save its table as CSV.")
    if not (source.role or source.format or source.path.is_dir() or file.suffix in books.SUFFIXES):
        raise file.error(
            "empty, or not a known format. If it matches another file line by line, give both with --parallel."
        )
    return books.read_book(source, file.hints)


def _check_settings(file: SourceFile, name: str) -> None:
    if name not in FORMATS:
        raise file.error(f"unknown format {name!r}. Choose from: {', '.join(FORMATS)}.")
    for field in file.source.fields:
        if field not in _FIELDS:
            raise file.error(f"unknown field {field!r}. Choose from: {', '.join(_FIELDS)}.")
