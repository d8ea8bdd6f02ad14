"""Counting and scoring the phrases of a corpus, a part at a time, to make the phrase table."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from glossator.indexes.drafter.alignment import Alignment
from glossator.indexes.drafter.extraction import LONGEST_SOURCE, LONGEST_TARGET, Extractor, Uses
from glossator.indexes.drafter.fluency import Fluency
from glossator.indexes.drafter.phrases import PART_SHIFT, ROW, TRANSLATIONS, phrase_keys
from glossator.indexes.drafter.rows import Array, best_of_each, joint_keys, write_rows

_TARGET_FIT_WEIGHT = 0.15
_SOURCE_FIT_WEIGHT = 0.35
_WORD_BONUS = 1.9
_CHARACTER_BONUS = 0.25
_DROP_PENALTY = 1.3
_GLOSSED_UNIT_BONUS = 2.0
_FEWEST_DROPS = 3
_PART_UNITS = 200_000


def write_phrases(stem: Path, alignment: Alignment, extractor: Extractor, fluency: Fluency) -> None:
    write_rows(stem, ROW, _Scorer(alignment, extractor, fluency).parts())


class _Scorer:
    def __init__(self, alignment: Alignment, extractor: Extractor, fluency: Fluency) -> None:
        self._extractor, self._fluency = extractor, fluency
        self._source, target = alignment.source, alignment.target
        self._source_fit = alignment.source_fit
        # A word of several morphemes counts as one: their mean.
        self._target_fit = np.zeros(len(target.tokens), np.float32)
        np.add.at(self._target_fit, target.token_of, alignment.target_fit)
        self._target_fit /= target.unit_counts[target.tokens]
        self._sizes = np.array([len(key) for key in target.keys])

    def parts(self) -> Iterator[tuple[Array, Array]]:
        count = 1 + len(self._source.units) // _PART_UNITS
        part_of = ((self._source.general >> PART_SHIFT) * count >> 64 - PART_SHIFT).astype("u2")[self._source.units]
        for part in range(count):
            starts = np.flatnonzero(part_of == part)
            tables = [table for length in range(1, LONGEST_SOURCE + 1) for table in self._tables(starts, length)]
            yield np.concatenate([keys for keys, _ in tables]), np.concatenate([rows for _, rows in tables])

    def _tables(self, starts: Array, length: int) -> Iterator[tuple[Array, Array]]:
        """The keys and rows of the phrases of one length: by their stems, then by their very words."""
        starts, weights = self._extractor.runs(starts, length)
        uses = self._extractor.uses(starts, length)
        words = self._extractor.words(uses)
        shares, fits = uses.share * weights[uses.run], self._fits(starts, length, uses)
        translations = joint_keys(words.T)
        units = [self._source.units[starts + offset] for offset in range(length)]
        general_totals = None
        for view in (self._source.general, self._source.exact):
            keys = phrase_keys(self._source.general[units[0]], [view[column] for column in units])
            _, phrase = np.unique(keys, return_inverse=True)
            totals = np.bincount(phrase, weights)[phrase]
            _, use, pair = np.unique(keys[uses.run] ^ translations, return_index=True, return_inverse=True)
            run, counts = uses.run[use], np.bincount(pair, shares)
            rows = self._rows(words[use], length, counts, totals[run], np.bincount(pair, shares * fits) / counts)
            wanted = (uses.size[use] > 0) | (counts >= _FEWEST_DROPS)
            if general_totals is not None and length > 1:
                # Where these very words are all that the stems were ever seen as, the general rows say it all.
                wanted &= totals[run] < general_totals[run]
            best = np.flatnonzero(wanted)[best_of_each(phrase[run][wanted], rows["score"][wanted], TRANSLATIONS)]
            yield keys[run[best]], rows[best]
            general_totals = totals

    def _fits(self, starts: Array, length: int, uses: Uses) -> Array:
        """How well the two halves of each use account for each other, word by word."""
        source = np.sum([self._source_fit[starts[uses.run] + offset] for offset in range(length)], axis=0)
        target = self._extractor.along(self._target_fit, uses).sum(axis=1)
        fits: Array = _SOURCE_FIT_WEIGHT * source + _TARGET_FIT_WEIGHT * target
        return fits

    def _rows(self, words: Array, length: int, counts: Array, totals: Array, fits: Array) -> Array:
        rows = np.zeros(len(words), ROW)
        sizes, lengths = self._sizes[words].sum(axis=1), np.count_nonzero(words, axis=1)
        scores = np.log(counts / (totals + 1))
        opening = np.zeros(len(words))
        if self._source.sentences:
            inside, opening = self._fluency.of_phrases(words)
            scores += fits + inside + _WORD_BONUS * lengths + _CHARACTER_BONUS * sizes - _DROP_PENALTY * (lengths == 0)
        else:
            # With no sentences to judge by, the best is the first translation of the longest phrase.
            scores += _GLOSSED_UNIT_BONUS * (length - 1)
        rows["uses"], rows["score"], rows["opening"], rows["size"] = totals, scores + opening, opening, sizes
        for n in range(LONGEST_TARGET):
            rows[f"word{n}"] = words[:, n]
        return rows
