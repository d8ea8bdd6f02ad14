"""The known word that an unknown one most resembles, by shared runs of three characters."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from glossator.indexes.drafter.rows import Array, Rows, best_of_each, text_key, write_rows

_LEAST_SIMILARITY = 0.5
_WORDS_PER_TRIGRAM = 300


def _trigrams(key: str) -> list[str]:
    padded = f" {key} "
    return list(dict.fromkeys(padded[start : start + 3] for start in range(len(key))))


def write_lookalikes(stem: Path, keys: Sequence[str], counts: Array) -> None:
    numbers: dict[str, int] = {}
    trigrams = [[numbers.setdefault(trigram, len(numbers)) for trigram in _trigrams(key)] for key in keys]
    sizes = np.array([len(own) for own in trigrams])
    words = np.repeat(np.arange(len(keys)), sizes)
    hashed = np.array([text_key(trigram) for trigram in numbers], np.uint64)[[n for own in trigrams for n in own]]
    kept = best_of_each(hashed, counts[words], _WORDS_PER_TRIGRAM)
    write_rows(stem, hashed[kept], (sizes[words] << 32 | words)[kept])


class Lookalikes:
    def __init__(self, stem: Path) -> None:
        self._rows = Rows(stem)

    def nearest(self, key: str) -> int | None:
        """The number of the most similar word, if any is similar enough."""
        trigrams = _trigrams(key)
        shared: Counter[int] = Counter()
        for trigram in trigrams:
            shared.update(self._rows.under(text_key(trigram)))
        similarity = {row: 2 * count / (len(trigrams) + (row >> 32)) for row, count in shared.most_common(30)}
        best = max(similarity, key=similarity.__getitem__, default=None)
        return best & 0xFFFFFFFF if best and similarity[best] >= _LEAST_SIMILARITY else None
