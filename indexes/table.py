"""A read-only mapping on disk, so that opening an index costs the same whatever its size."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import orjson

_CACHED_VALUES = 50_000


def write_table(path: Path, items: Iterable[tuple[str | int, Any]]) -> None:
    """Store JSON values under distinct keys."""
    with closing(sqlite3.connect(path)) as database, database:
        # An unfinished index is never swapped in, so it needs no journal.
        database.execute("PRAGMA journal_mode = OFF")
        database.execute("PRAGMA synchronous = OFF")
        database.execute("CREATE TABLE items (key, value)")
        database.executemany("INSERT INTO items VALUES (?, ?)", ((key, orjson.dumps(value)) for key, value in items))
        database.execute("CREATE UNIQUE INDEX keys ON items (key)")


class Table:
    """What `write_table` stored. Threads may share it; values are cached, so callers must not change them."""

    def __init__(self, path: Path) -> None:
        uri = f"{path.resolve().as_uri()}?immutable=1"
        self._database = sqlite3.connect(uri, uri=True, check_same_thread=False)
        self._lock = threading.Lock()
        self.get = lru_cache(_CACHED_VALUES)(self._fetch)

    def _fetch(self, key: str | int) -> Any:
        """The value under a key, or None."""
        if not self._size:
            return None
        with self._lock:
            row = self._database.execute("SELECT value FROM items WHERE key = ?", (key,)).fetchone()
        return row and orjson.loads(row[0])

    def around(self, key: str, count: int) -> list[tuple[str, Any]]:
        """The items whose keys sort nearest to this one, `count` on each side."""
        queries = ("key >= ? ORDER BY key", "key < ? ORDER BY key DESC")
        with self._lock:
            found = (
                self._database.execute(f"SELECT key, value FROM items WHERE {q} LIMIT ?", (key, count)) for q in queries
            )
            return [(near, orjson.loads(value)) for rows in found for near, value in rows]

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str | int) and self.get(key) is not None

    def __len__(self) -> int:
        return self._size

    @cached_property
    def _size(self) -> int:
        with self._lock:
            return int(self._database.execute("SELECT max(rowid) FROM items").fetchone()[0] or 0)

    def items(self) -> Iterator[tuple[Any, Any]]:
        """Every key and value, in the order written."""
        with self._lock:
            rows = self._database.execute("SELECT key, value FROM items ORDER BY rowid").fetchall()
        return ((key, orjson.loads(value)) for key, value in rows)
