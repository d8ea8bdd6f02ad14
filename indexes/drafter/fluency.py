"""How natural a run of target words is: an interpolated Kneser-Ney bigram model, weighted for the drafter."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from glossator.indexes.drafter.corpus import Corpus
from glossator.indexes.drafter.rows import Array, Rows, load_array, write_rows

_WEIGHT = 0.5
_DISCOUNT = 0.85
_UNSEEN_COUNT = 0.5
_STUTTER_PENALTY = 2.0
_CACHED_PAIRS = 200_000


def write_fluency(stem: Path, corpus: Corpus) -> None:
    tokens, size = corpus.sentence_tokens, len(corpus.keys) + 1
    pairs, counts = np.unique(np.roll(tokens, 1).astype(np.int64) << 32 | tokens, return_counts=True)
    previous, word = pairs >> 32, pairs & 0xFFFFFFFF
    alone = (np.bincount(word, minlength=size) + _UNSEEN_COUNT) / (len(pairs) + _UNSEEN_COUNT * size)
    totals = np.bincount(previous, counts, size)
    spare = np.where(totals, _DISCOUNT * np.bincount(previous, minlength=size) / np.maximum(totals, 1), 1)
    together = (counts - _DISCOUNT) / totals[previous] + spare[previous] * alone[word]
    weight = _WEIGHT if corpus.sentences else 0
    write_rows(stem, np.float32, [(pairs, weight * np.log(together))])
    np.save(stem.with_suffix(".npy"), (weight * np.log([alone, spare])).astype(np.float32))


class Fluency:
    """`unknown` is the number that stands for any word outside the vocabulary."""

    def __init__(self, stem: Path) -> None:
        self._pairs = Rows(stem, np.float32)
        self._alone, self._spare = load_array(stem.with_suffix(".npy"))
        self.unknown = len(self._alone) - 1
        self.of_pair = lru_cache(_CACHED_PAIRS)(self._of_pair)

    def _of_pair(self, previous: int, word: int) -> float:
        if seen := self._pairs.under(previous << 32 | word):
            return float(seen[0])
        return float(
            self._spare.item(previous) + self._alone.item(word) - _STUTTER_PENALTY * (previous == word != self.unknown)
        )

    def of_phrases(self, words: Array) -> tuple[Array, Array]:
        """For rows of words padded with zeros: the score of all but the first, and of the first out of context."""
        row, column = np.nonzero(words[:, 1:])
        previous, word = words[row, column], words[row, column + 1]
        scores = self._pairs.firsts(
            previous.astype(np.uint64) << 32 | word.astype(np.uint64), self._spare[previous] + self._alone[word]
        )
        return np.bincount(row, scores, len(words)), self._alone[words[:, 0]] * (words[:, 0] > 0)
