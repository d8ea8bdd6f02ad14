"""How natural a run of target words is: an interpolated Kneser-Ney bigram model."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from glossator.indexes.drafter.rows import Array, Rows, write_rows

_DISCOUNT = 0.85
_CACHED = 200_000


def write_fluency(stem: Path, tokens: Array, vocabulary_size: int) -> None:
    """`tokens` are whole lines. The number after the vocabulary's last stands for any unknown word."""
    size = vocabulary_size + 1
    pairs, counts = np.unique(np.roll(tokens, 1).astype(np.int64) << 32 | tokens, return_counts=True)
    previous, word = pairs >> 32, pairs & 0xFFFFFFFF
    alone = (np.bincount(word, minlength=size) + 0.5) / (len(pairs) + 0.5 * size)
    totals = np.bincount(previous, counts, size)
    spare = np.where(totals, _DISCOUNT * np.bincount(previous, minlength=size) / np.maximum(totals, 1), 1)
    together = (counts - _DISCOUNT) / totals[previous] + spare[previous] * alone[word]
    write_rows(stem, pairs, np.log(together).astype(np.float32))
    np.save(stem.with_suffix(".words.npy"), np.log([alone, spare]).astype(np.float32))


class Fluency:
    def __init__(self, stem: Path) -> None:
        self._pairs = Rows(stem)
        self._alone, self._spare = map(memoryview, np.load(stem.with_suffix(".words.npy"), mmap_mode="r"))
        self.unknown = len(self._alone) - 1
        self.score = lru_cache(_CACHED)(self._score)

    def _score(self, previous: int, word: int) -> float:
        """The log-probability of one word after another."""
        seen = self._pairs.under(previous << 32 | word)
        return seen[0] if seen else self._spare[previous] + self._alone[word]
