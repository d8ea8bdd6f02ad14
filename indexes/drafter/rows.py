"""Millions of numeric rows under hashed keys: written as whole arrays, and read without being loaded."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from hashlib import blake2b
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]

_MULTIPLIER = 0x9E3779B97F4A7C15
_LARGEST_KEY = 2**64 - 1


def text_key(text: str) -> int:
    """A hash that, unlike Python's own, is the same in every process."""
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest())


def joint_keys(columns: Iterable[Array]) -> Array:
    """One hash for each row of some columns of numbers."""
    keys = np.zeros(1, np.uint64)
    for column in columns:
        keys = (keys + column.astype(np.uint64) + 1) * np.uint64(_MULTIPLIER)
        keys ^= keys >> 32
    return keys


def best_of_each(keys: Array, scores: Array, limit: int = 1) -> Array:
    """The positions of the highest scores under each key, in the order of the keys and then best first."""
    order = np.lexsort((-scores, keys))
    ordered = keys[order]
    return np.concatenate([order[:limit], order[limit:][ordered[limit:] != ordered[:-limit]]])


def load_array(path: Path) -> Array:
    return np.asarray(np.load(path, mmap_mode="r"))


def write_rows(stem: Path, row_type: DTypeLike, parts: Iterable[tuple[Array, Array]]) -> None:
    """Store rows under keys, a part at a time. Each part's keys must be above those of the part before."""
    with stem.with_suffix(".keys").open("wb") as key_file, stem.with_suffix(".rows").open("wb") as row_file:
        for keys, rows in parts:
            order = np.argsort(keys, kind="stable")
            key_file.write(keys[order].astype(np.uint64).tobytes())
            row_file.write(rows[order].astype(row_type).tobytes())
        # A last row ends every search, and an empty file could not be mapped.
        key_file.write(np.uint64(_LARGEST_KEY).tobytes())
        row_file.write(np.zeros(1, row_type).tobytes())


class Rows:
    """What `write_rows` stored. Threads may share it."""

    def __init__(self, stem: Path, row_type: DTypeLike) -> None:
        # For one key at a time, bisecting a memoryview is several times faster than numpy's own search.
        self._keys = np.memmap(stem.with_suffix(".keys"), np.uint64, "r").data
        self._rows: Array = np.asarray(np.memmap(stem.with_suffix(".rows"), row_type, "r"))

    def under(self, key: int) -> list[Any]:
        start = bisect_left(self._keys, key)
        if self._keys[start] != key:
            return []
        rows: list[Any] = self._rows[start : bisect_right(self._keys, key, start)].tolist()
        return rows

    def firsts(self, keys: Array, defaults: Array) -> Array:
        """The first row under each of many keys, or its default."""
        stored = np.asarray(self._keys)
        starts = np.searchsorted(stored, keys)
        return np.where(stored[starts] == keys, self._rows[starts], defaults)
