"""The files of a LaTeX book. Nothing outside the book's folder is ever opened, whatever the book asks for."""

import os
from pathlib import Path, PureWindowsPath

import regex

from glossator.indexes.books.latex.tokens import tokenize
from glossator.indexes.books.lines import check_size
from glossator.indexes.errors import GlossatorError
from glossator.indexes.readers.decoding import read_text
from glossator.indexes.sources import Source

MEGABYTES = 20
_MAIN = regex.compile(r"(?m)^[^%\n]*\\documentclass(?!\s*(?:\[[^\]]*\])?\s*\{(?:standalone|subfiles)\})")


class NotIncludedError(Exception):
    """Why a file that the book names is not read."""


class Files:
    """Hands out each file's tokens once, which is also what ends a cycle of includes."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._size = 0
        self._folder = (source.path if source.path.is_dir() else source.path.parent).resolve()
        self._included: set[Path] = set()
        self.opened: dict[Path, str] = {}
        self.encoding = ""

    def first(self) -> list[str]:
        """The tokens of the file that was named, or else of the folder's main file, or else of all its files."""
        if not self._source.path.is_dir():
            return self._tokens(self._source.path.resolve())
        paths = self._tex_files("*.tex") or self._tex_files("**/*.tex")
        mains = [path for path in paths if _MAIN.search(self._text(path))]
        mains = [path for path in mains if path.stem == "main"] or mains
        if not paths or len(mains) > 1:
            found = f"several main files ({', '.join(path.name for path in mains)})" if mains else "no .tex file"
            raise GlossatorError(f"{self._source.path}: {found} in this folder. Name the grammar's own file.")
        names = [path.relative_to(self._folder).as_posix() for path in mains or paths]
        return [token for name in names for token in ("\\input", "{", name, "}", "\\par")]

    def include(self, name: str, beside: str, suffix: str = ".tex") -> list[str]:
        """The tokens of a file named from the book's folder, or from that of the file `beside`."""
        # Refused unresolved, because on Windows even resolving a network path contacts its host.
        if PureWindowsPath(name).drive or "\0" in name:
            raise NotIncludedError(f"{name} is outside the book's folder, and was not read")
        for folder in self._folder, (self._folder / beside).parent:
            for candidate in name + suffix, name:
                path = Path(os.path.realpath(folder / candidate))
                if not path.is_relative_to(self._folder):
                    raise NotIncludedError(f"{name} is outside the book's folder, and was not read")
                if path in self._included:
                    raise NotIncludedError(f"{name} is included again, and was read only once")
                if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
                    return self._tokens(path)
        raise NotIncludedError(f"{name} is included, but there is no such file")

    def _tex_files(self, pattern: str) -> list[Path]:
        paths = [Path(os.path.realpath(path)) for path in sorted(self._folder.glob(pattern))]
        return [path for path in paths if path.is_relative_to(self._folder) and path.is_file()]

    def _tokens(self, path: Path) -> list[str]:
        self._included.add(path)
        name = path.relative_to(self._folder).as_posix() if path.is_relative_to(self._folder) else path.name
        return tokenize(self._text(path), name)

    def _text(self, path: Path) -> str:
        if path not in self.opened:
            self._size += path.stat().st_size
            check_size(self._source.path, self._size, MEGABYTES)
            self.opened[path], encoding = read_text(path, self._source.encoding)
            self.encoding = self.encoding or encoding
        return self.opened[path]
