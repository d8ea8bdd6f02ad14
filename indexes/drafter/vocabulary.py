"""One side's words by number, and the known word that an unknown one most resembles."""

from array import array
from collections import Counter
from itertools import chain
from pathlib import Path

import numpy as np

from glossator.indexes.drafter.corpus import Corpus
from glossator.indexes.drafter.rows import Rows, best_of_each, text_key, write_rows
from glossator.indexes.table import Table, write_table

_LEAST_SIMILARITY = 0.55
_WORDS_PER_TRIGRAM = 300
_SHORTEST_WORD = 5
_CANDIDATES = 30
_TRIGRAM_ROW = np.dtype([("word", "i4"), ("trigrams", "i4")])


def write_vocabulary(stem: Path, corpus: Corpus) -> None:
    numbers = ((key, number) for number, key in enumerate(corpus.keys))
    write_table(stem.with_suffix(".sqlite"), chain(enumerate(corpus.written), numbers))
    trigram_numbers: dict[str, int] = {}
    trigrams, sizes = array("i"), np.zeros(len(corpus.keys), int)
    for word, key in enumerate(corpus.keys):
        own = [trigram_numbers.setdefault(trigram, len(trigram_numbers)) for trigram in _trigrams(key)]
        trigrams.extend(own)
        sizes[word] = len(own)
    keys = np.array([text_key(trigram) for trigram in trigram_numbers], np.uint64)[np.asarray(trigrams, np.int32)]
    words = np.repeat(np.arange(len(sizes)), sizes)
    kept = best_of_each(keys, corpus.counts[words], _WORDS_PER_TRIGRAM)
    write_rows(stem, _TRIGRAM_ROW, [(keys[kept], np.rec.fromarrays([words[kept], sizes[words[kept]]]))])


class Vocabulary:
    def __init__(self, stem: Path) -> None:
        self._words = Table(stem.with_suffix(".sqlite"))
        self._trigrams = Rows(stem, _TRIGRAM_ROW)

    def number(self, key: str) -> int | None:
        number: int | None = self._words.get(key)
        return number

    def written(self, number: int) -> str:
        return str(self._words.get(number))

    def lookalike(self, key: str) -> str | None:
        """The word that shares the most runs of three characters with this one, if it shares enough."""
        trigrams = _trigrams(key) if len(key) >= _SHORTEST_WORD else []
        shared = Counter(chain.from_iterable(self._trigrams.under(text_key(trigram)) for trigram in trigrams))
        similarity = {
            word: 2 * count / (len(trigrams) + size) for (word, size), count in shared.most_common(_CANDIDATES)
        }
        best = max(similarity, key=similarity.__getitem__, default=None)
        return self.written(best) if best and similarity[best] >= _LEAST_SIMILARITY else None


def _trigrams(key: str) -> list[str]:
    padded = f" {key} "
    return list(dict.fromkeys(padded[start : start + 3] for start in range(len(key))))
