"""The databases that hold what a person made or paid for. Unlike indexes, they are versioned and never rebuilt."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from glossator.indexes.errors import GlossatorError

SAVED_FOLDER = "saved"
_LOCK_SECONDS = 60


class SavedDatabase:
    """One SQLite file, shared safely by threads and processes, and created only when first written to.

    `migrations[n]` holds the statements that take format version n to n + 1. A released migration never changes.
    """

    def __init__(self, path: Path, migrations: Sequence[Sequence[str]]) -> None:
        self.path = path
        self._migrations = migrations
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.RLock()

    def read(self, query: str, parameters: Sequence[Any] = ()) -> list[Any]:
        """The rows of a query; none if nothing was ever saved."""
        if self._connection is None and not self.path.exists():
            return []
        with self._connected() as connection:
            return connection.execute(query, parameters).fetchall()

    def revision(self) -> object:
        """A value that differs after any write, by this process or another."""
        return self.read("SELECT data_version, total_changes() FROM pragma_data_version")

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on disk when the block ends."""
        with self._connected() as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                if self._connection is None:
                    self._connection = self._open()
                yield self._connection
            except sqlite3.DatabaseError as error:
                raise GlossatorError(
                    f"{self.path}: {error}. Check the disk's free space and the file's permissions, "
                    "or restore the file from a backup, then run the command again."
                ) from error

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(self.path, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False)
        newest = len(self._migrations)
        if _version(connection) < newest:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                # Read again under the lock: another process may have migrated meanwhile.
                for version in range(_version(connection), newest):
                    for statement in self._migrations[version]:
                        connection.execute(statement)
                    connection.execute(f"PRAGMA user_version = {version + 1}")
        if _version(connection) > newest:
            raise GlossatorError(f"{self.path}: saved by a newer Glossator. Upgrade Glossator to open it.")
        return connection


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])
