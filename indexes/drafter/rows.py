"""Millions of numeric rows under hashed keys: written as whole arrays, and read without being loaded."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from hashlib import blake2b
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_MULTIPLIER = 0x9E3779B97F4A7C15
_MASK = 2**64 - 1


def text_key(text: str) -> int:
    """A hash that, unlike Python's own, is the same in every process."""
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest())


def sequence_key(parts: Iterable[int]) -> int:
    key = 0
    for part in parts:
        key = (key + part + 1) * _MULTIPLIER & _MASK
        key ^= key >> 32
    return key


def sequence_keys(columns: Iterable[Array]) -> Array:
    """The `sequence_key` of every row at once."""
    keys: Any = np.uint64(0)
    for column in columns:
        keys = (keys + column.astype(np.uint64) + np.uint64(1)) * np.uint64(_MULTIPLIER)
        keys ^= keys >> np.uint64(32)
    return np.asarray(keys)


def best_of_each(keys: Array, scores: Array, limit: int) -> Array:
    """The positions of the highest scores under each key, best first."""
    order = np.lexsort((-scores, keys))
    ordered = keys[order]
    return np.concatenate([order[:limit], order[limit:][ordered[limit:] != ordered[:-limit]]])


def write_rows(stem: Path, keys: Array, rows: Array) -> None:
    """Store each row under its key. Rows that share a key keep their order."""
    order = np.argsort(keys, kind="stable")
    np.save(stem.with_suffix(".keys.npy"), keys[order].astype(np.uint64))
    np.save(stem.with_suffix(".rows.npy"), rows[order])


class Rows:
    """What `write_rows` stored. Threads may share it."""

    def __init__(self, stem: Path) -> None:
        # For one key at a time, bisecting a memoryview is several times faster than numpy's own search.
        self._keys = memoryview(np.load(stem.with_suffix(".keys.npy"), mmap_mode="r"))
        self._rows: Array = np.asarray(np.load(stem.with_suffix(".rows.npy"), mmap_mode="r"))

    def under(self, key: int) -> list[Any]:
        start = bisect_left(self._keys, key)
        if start == len(self._keys) or self._keys[start] != key:
            return []
        return list(self._rows[start : bisect_right(self._keys, key, start)].tolist())
