"""The record of a finished build: what it was made from, and which folders hold its indexes."""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import orjson

from glossator.indexes.atomic import replacing
from glossator.indexes.records import Reading
from glossator.indexes.settings import portable_path
from glossator.indexes.sources import Source

INDEX_FOLDER = ".indexes"
# Raise this with any change to what readers return or indexes store.
INDEX_FORMAT = 9
_SEAL = "size"


def digest(*values: Any) -> str:
    return hashlib.sha256(orjson.dumps([INDEX_FORMAT, values], default=str)).hexdigest()[:20]


def seal(index: Path) -> None:
    (index / _SEAL).write_text(_sizes(index), encoding="ascii")


def is_whole(index: Path) -> bool:
    """Whether an index is as it was sealed, and not half copied or cut short by a power failure."""
    return (index / _SEAL).is_file() and (index / _SEAL).read_bytes() == _sizes(index).encode()


def _sizes(index: Path) -> str:
    return str(
        sum(Path(home, name).stat().st_size for home, _, names in os.walk(index) for name in names if name != _SEAL)
    )


@dataclass(frozen=True)
class Stamp:
    """A file as it was when read. `status` spares reading it again while nothing has touched it."""

    path: str
    status: list[int]
    sha256: str

    @classmethod
    def of(cls, path: Path, pack_folder: Path) -> Self:
        return cls(portable_path(path, pack_folder), _status(path), _sha256(path))

    def holds(self, pack_folder: Path) -> bool:
        path = pack_folder / self.path
        return path.is_file() and (_status(path) == self.status or _sha256(path) == self.sha256)


def _status(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@dataclass(frozen=True)
class SourceReport:
    """How one source was read. `key` stands for its settings, and `stored` names the file of its records."""

    name: str
    format: str
    encoding: str
    fields: dict[str, str]
    counts: dict[str, int]
    skipped: list[str]
    stamps: list[Stamp]
    key: str
    stored: str

    @classmethod
    def of(
        cls, source: Source, reading: Reading, stamps: Sequence[Stamp] = (), key: str = "", stored: str = ""
    ) -> Self:
        contents = reading.contents
        counts = {kind: len(getattr(contents, kind)) for kind in ("entries", "sentences", "passages")}
        skipped = reading.skipped_summary()
        name = " + ".join(path.name for path in (source.path, source.pivot_path) if path)
        return cls(name, reading.format, reading.encoding, reading.fields, counts, skipped, [*stamps], key, stored)

    def holds(self, pack_folder: Path) -> bool:
        return all(stamp.holds(pack_folder) for stamp in self.stamps)


@dataclass(frozen=True)
class Manifest:
    """`indexes` maps each index to its folder. `coverage` is the share of running words that are headwords."""

    settings: Stamp
    sources: list[SourceReport]
    indexes: dict[str, str]
    pivot_code: str
    coverage: float | None

    @classmethod
    def read(cls, pack_folder: Path) -> Self | None:
        """The last good build, or None if there is none that this release can use."""
        try:
            table = orjson.loads(_path(pack_folder).read_bytes())
            sources = [SourceReport(**s | {"stamps": [Stamp(**one) for one in s["stamps"]]}) for s in table["sources"]]
            return cls(**table | {"settings": Stamp(**table["settings"]), "sources": sources})
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            return None

    def write(self, pack_folder: Path) -> None:
        with replacing(_path(pack_folder)) as scratch:
            scratch.write_bytes(orjson.dumps(self))

    def kept(self) -> set[str]:
        """The names in the index folder that this build needs."""
        return {*self.indexes.values(), *(source.stored for source in self.sources)}

    def holds(self, pack_folder: Path) -> bool:
        return (
            self.settings.holds(pack_folder)
            and all(source.holds(pack_folder) for source in self.sources)
            and all((pack_folder / INDEX_FOLDER / source.stored).exists() for source in self.sources)
            and all(is_whole(pack_folder / INDEX_FOLDER / name) for name in self.indexes.values())
        )


def _path(pack_folder: Path) -> Path:
    return pack_folder / INDEX_FOLDER / f"manifest.{INDEX_FORMAT}.json"
