"""Reading off an alignment which target words translate a run of source units (Koehn, Och and Marcu 2003)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from glossator.indexes.drafter.alignment import Alignment, alignable
from glossator.indexes.drafter.rows import Array, best_of_each

LONGEST_SOURCE = 5
LONGEST_TARGET = 4
_WIDENED_SHARE = 0.3
_DROPPED_SHARE = 0.5
_AFFIX_STRENGTH = 0.4
_NOWHERE = 2**30


class Uses(NamedTuple):
    """For run `run[n]` of the source, `size[n]` target tokens from `first[n]`, which count as `share[n]` of a use."""

    run: Array
    first: Array
    size: Array
    share: Array


class Extractor:
    """Links from source units to whole target words. `partner` is the word that each unit is chiefly linked to."""

    def __init__(self, alignment: Alignment, entry_weights: Array) -> None:
        self.source, self.target = source, target = alignment.source, alignment.target
        self._weights = np.append(np.ones(source.sentences), entry_weights) * alignable(source, target)
        self._copied = source.copied[source.tokens][source.token_of]
        self._target_copied = target.copied[target.tokens]
        units, words, strength = self._word_links(alignment)
        self._first_word, self._last_word = _ranges(units, words, len(source.units))
        self._first_unit, self._last_unit = _ranges(words, units, len(target.tokens))
        self._free = (self._last_unit < 0) & ~self._target_copied
        chief = best_of_each(words, strength)
        chief = chief[best_of_each(units[chief], strength[chief])]
        self.partner = np.full(len(source.units), -1, np.int32)
        self.partner[units[chief]] = words[chief]

    def _word_links(self, alignment: Alignment) -> tuple[Array, Array, Array]:
        """A target word goes with what its stem is linked to. Its affixes would tie it to words far apart."""
        units, words = alignment.source_units, self.target.token_of[alignment.target_units]
        is_stem = self.target.is_stem[self.target.units[alignment.target_units]]
        strength = np.where(is_stem, alignment.strength, alignment.strength * _AFFIX_STRENGTH)
        kept = is_stem
        kept[best_of_each(words, strength)] = True
        kept &= ~self._copied[units] & ~self._target_copied[words]
        # In a small pack a comma can seem to mean a word. A word may still become a comma.
        kept &= (
            ~self.source.is_mark[self.source.tokens[self.source.token_of[units]]]
            | self.target.is_mark[self.target.tokens[words]]
        )
        return units[kept], words[kept], strength[kept]

    def runs(self, starts: Array, length: int) -> tuple[Array, Array]:
        """Which of these positions begin a phrase of this many units, and each one's weight.

        A dictionary's phrase is only ever taken whole.
        """
        source = self.source
        line = np.searchsorted(source.unit_starts, starts, side="right") - 1
        room = source.unit_starts[line + 1] - 1 - starts
        whole = (starts == source.unit_starts[line]) & (room == length)
        fits = np.where(line < source.sentences, room >= length, whole) & (self._weights[line] > 0)
        for offset in range(length):
            fits[fits] = ~self._copied[starts[fits] + offset]
        return starts[fits], self._weights[line[fits]]

    def uses(self, starts: Array, length: int) -> Uses:
        """The translations of the runs at these ascending positions."""
        in_sentences = int(np.searchsorted(starts, self.source.sentence_units))
        found = [*self._aligned(starts[:in_sentences], length), self._listed(starts, in_sentences)]
        return Uses(*(np.concatenate(column) for column in zip(*found, strict=True)))

    def words(self, uses: Uses) -> Array:
        return self.along(self.target.tokens, uses)

    @staticmethod
    def along(values: Array, uses: Uses) -> Array:
        """Given a value for each target token, those of each use's tokens, padded with zeros."""
        offsets = np.arange(LONGEST_TARGET)
        inside = offsets < uses.size[:, None]
        padded: Array = values[(uses.first[:, None] + offsets) * inside] * inside
        return padded

    def _aligned(self, starts: Array, length: int) -> Iterator[Uses]:
        first = np.minimum.reduce([self._first_word[starts + offset] for offset in range(length)])
        last = np.maximum.reduce([self._last_word[starts + offset] for offset in range(length)])
        run = np.flatnonzero((last >= 0) & (last - first < LONGEST_TARGET))
        for offset in range(LONGEST_TARGET):
            word = np.minimum(first[run] + offset, last[run])
            inside = (self._first_unit[word] >= starts[run]) & (self._last_unit[word] < starts[run] + length)
            run = run[inside & ~self._target_copied[word]]
        first, size = first[run], last[run] - first[run] + 1
        yield Uses(run, first, size, np.ones(len(run)))

        for wider_first, neighbour in ((first - 1, first - 1), (first, first + size)):
            wider = self._free[neighbour] & (size < LONGEST_TARGET)
            yield Uses(run[wider], wider_first[wider], size[wider] + 1, np.full(wider.sum(), _WIDENED_SHARE))

        if length == 1:
            rest = np.setdiff1d(np.arange(len(starts)), run, assume_unique=True)
            partner = self.partner[starts[rest]]
            yield Uses(rest, partner, (partner >= 0).astype(int), np.where(partner >= 0, 1, _DROPPED_SHARE))

    def _listed(self, starts: Array, skipped: int) -> Uses:
        """The dictionary's own translations, cut short where they are definitions or come to a copied mark."""
        first = self.target.token_starts[np.searchsorted(self.source.unit_starts, starts[skipped:])]
        size = np.zeros_like(first)
        for _ in range(LONGEST_TARGET):
            size += ~self._target_copied[first + size]
        return Uses(np.arange(skipped, len(starts)), first, size, np.ones(len(first)))


def _ranges(owners: Array, values: Array, size: int) -> tuple[Array, Array]:
    """The least and the greatest value of each owner."""
    lowest, highest = np.full(size, _NOWHERE, np.int32), np.full(size, -1, np.int32)
    np.minimum.at(lowest, owners, values)
    np.maximum.at(highest, owners, values)
    return lowest, highest
