"""The sources in a project folder."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from glossator.indexes.errors import GlossatorError
from glossator.indexes.readers.choices import Choices
from glossator.indexes.readers.cldf_tables import find_metadata
from glossator.indexes.readers.column import Column
from glossator.indexes.readers.decoding import read_text
from glossator.indexes.readers.formats import BOOK_SUFFIXES, FORMATS, find_format, read
from glossator.indexes.readers.source_file import SourceFile
from glossator.indexes.sources import Hints, Source

MAX_FILES = 5000
_IGNORED_FOLDERS = ("saved", "node_modules", "__pycache__")
_IGNORED_FILES = re.compile(
    r"(?i)[.~].*|(?:readme|licen[cs]e|copying|changelog|contributing|requirements|makefile)\b.*"
    r"|.*\.(?:toml|ya?ml|ini|bak|old|log|aux|toc|bib|cls|sty|typ|lng|prj|pfsx|ldml|lift-ranges|py|html?|css|js"
    r"|wav|mp[34]|m4a|flac|ogg|mov|avi|jpe?g|png|gif|svg|tiff?|zip|gz|fwdata|fwbackup)"
)


def discover(folder: Path, hints: Hints = Hints()) -> list[Source]:  # noqa: B008
    """What can be read in a folder and those under it. The role is None where reading the file raises an error."""
    if not folder.is_dir():
        raise GlossatorError(f"{folder}: no such folder. Check the path.")
    by_format: dict[str | None, list[Path]] = defaultdict(list)
    paths = _files(folder)
    for path in paths:
        try:
            by_format[find_format(SourceFile(Source(path), hints))].append(path)
        except GlossatorError:
            continue
    books, plain = by_format.pop("usfm", []), by_format.pop(None, [])
    sources = [*_pairs(_same_books(books), hints), *_pairs(_same_names(plain), hints)]
    paired = {path for source in sources for path in (source.path, source.pivot_path)}
    sources += [Source(path, "grammar") for path in _grammars([path for path in plain if path not in paired])]
    for dataset in dict.fromkeys(path.parent for path in by_format.pop("cldf", [])):
        sources += filter(None, (_with_role(Source(path), hints) for path in find_metadata(dataset) or [dataset]))
    for name, found in by_format.items():
        role = FORMATS[str(name)].role
        sources += filter(None, (Source(path, role) if role else _with_role(Source(path), hints) for path in found))
    return sorted({source.path: source for source in sources}.values(), key=lambda source: source.path)


def _files(folder: Path) -> list[Path]:
    files, pending = [], [folder]
    while pending:
        for path in pending.pop().iterdir():
            if not path.is_dir():
                files += [] if _IGNORED_FILES.fullmatch(path.name) else [path]
            elif not (path.name.startswith(".") or path.name in _IGNORED_FOLDERS or path.is_symlink()):
                pending.append(path)
        if len(files) > MAX_FILES:
            raise GlossatorError(f"{folder}: holds over {MAX_FILES} files. Name a folder within it, or the files.")
    return sorted(files)


def _with_role(source: Source, hints: Hints) -> Source | None:
    """None for a table or JSON file that holds neither entries nor sentences."""
    try:
        contents = read(source, hints).contents
    except GlossatorError:
        # An unclear spreadsheet is worth a message; a program's JSON settings are not.
        return None if source.path.suffix == ".json" else source
    if not (contents.entries or contents.sentences):
        return None
    return replace(source, role="dictionary" if contents.entries else "sentences")


def _same_books(paths: Sequence[Path]) -> list[list[Path]]:
    groups = defaultdict(list)
    for path in paths:
        groups[read_text(path)[0].lstrip()[:7].upper()].append(path)
    return list(groups.values())


def _same_names(paths: Sequence[Path]) -> list[list[Path]]:
    """Files of about as many lines whose paths differ in one part: train.es and train.shp, or en/a.txt and ik/a.txt.

    Nearly equal lengths count, so that a pair with a line missing is reported and not taken for two grammars.
    """
    texts = [path for path in paths if path.suffix.lower() not in BOOK_SUFFIXES]
    lengths = {path: read_text(path)[0].rstrip().count("\n") for path in texts}
    alike: dict[tuple[str, ...], list[list[Path]]] = defaultdict(list)
    for path in sorted(texts, key=lengths.__getitem__):
        parts = re.split(r"[._ /-]", path.as_posix())
        for position in range(len(parts)):
            groups = alike[*parts[:position], "*", *parts[position + 1 :]]
            if not groups or lengths[path] > 1.02 * lengths[groups[-1][0]] + 1:
                groups.append([])
            groups[-1].append(path)
    return [group for groups in alike.values() for group in groups]


def _pairs(groups: Sequence[Sequence[Path]], hints: Hints) -> Iterator[Source]:
    """The groups of two in which just one file is clearly in the pivot."""
    for first, second in (group for group in groups if len(group) == 2):
        columns = [Column(path.name, read_text(path)[0].split("\n"), "") for path in (first, second)]
        choices = Choices(SourceFile(Source(first), hints), columns)
        if choices.are_swapped(*columns):
            first, second = second, first
        elif not choices.are_swapped(*reversed(columns)):
            continue
        if source := _with_role(Source(first, pivot_path=second), hints):
            yield source


def _grammars(paths: Sequence[Path]) -> list[Path]:
    """A LaTeX book counts once: not again for its chapters, nor for the PDF made from it."""
    latex = [path for path in paths if path.suffix.lower() == ".tex"]
    mains = [
        path
        for path in latex
        if re.search(r"(?m)^\s*\\documentclass(?!.*\{(?:standalone|subfiles)\})", read_text(path)[0])
    ]
    loose = [path for path in latex if not any(path.is_relative_to(main.parent) for main in mains)]
    others = [path for path in paths if path.suffix.lower() in (".txt", *BOOK_SUFFIXES) and path not in latex]
    made = {main.with_suffix(".pdf") for main in mains}
    return mains + loose + [path for path in others if path not in made]
