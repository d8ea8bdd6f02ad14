"""Word alignment: a model in each direction, trained to agree (Liang, Taskar and Klein 2006)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from glossator.indexes.drafter.corpus import Corpus
from glossator.indexes.drafter.posteriors import LONGEST_JUMP, diagonal_posterior, markov_posterior
from glossator.indexes.drafter.rows import Array
from glossator.indexes.progress import Progress
from glossator.indexes.records import Side

_ROUNDS_WITH_JUMPS = (False, False, False, True, True, True)
_LONGEST_LINE = 500
_BATCH_CELLS = 100_000
_MOST_SLOTS = 2**24
_SMOOTHING = 4.0
# Without this, a corpus of a few lines is best explained by linking nothing.
_RESERVED_UNLINKED = 100
_SAME_NAME_COUNT = 1.0
_LEAST_STRENGTH = 0.4


@dataclass(frozen=True)
class Alignment:
    """Link n joins unit `source_units[n]` to unit `target_units[n]`, with the probability `strength[n]`.

    `source_fit` and `target_fit` give every unit's log-probability given what it is linked to, if anything.
    """

    source: Corpus
    target: Corpus
    source_units: Array
    target_units: Array
    strength: Array
    source_fit: Array
    target_fit: Array


def align(language: Corpus, pivot: Corpus, progress: Progress) -> dict[Side, Alignment]:
    """One alignment, as seen from each side."""
    model = _Model(language, pivot)
    for with_jumps in progress(_ROUNDS_WITH_JUMPS, "Aligning words"):
        model.train(with_jumps)
    here, there, strength = model.links()
    fit, pivot_fit = (side.fit for side in model.sides)
    return {
        Side.LANGUAGE: Alignment(language, pivot, here, there, strength, fit, pivot_fit),
        Side.PIVOT: Alignment(pivot, language, there, here, strength, pivot_fit, fit),
    }


def alignable(one: Corpus, other: Corpus) -> Array:
    """Which lines are aligned: not empty ones, nor very long ones, which cost the square and teach little."""
    lengths = np.diff([one.unit_starts, other.unit_starts]) - 1
    usable: Array = (lengths.min(axis=0) > 0) & (lengths.max(axis=0) <= _LONGEST_LINE)
    return usable


class _Block(NamedTuple):
    """One side of a batch of lines, padded to a rectangle."""

    positions: Array
    real: Array
    stems: Array
    lengths: Array


class _Counts:
    """How often each of one side's stems was linked and was not, and how often each jump was taken."""

    def __init__(self, stems: int) -> None:
        self.linked = np.zeros(stems, np.float32)
        self.unlinked = np.full(stems, 0.01, np.float32)
        self.jumps = np.full(2 * LONGEST_JUMP + 1, 1.0)


class _Direction:
    """The production of one side's units from the other's."""

    def __init__(self, corpus: Corpus) -> None:
        self.starts = corpus.unit_starts
        self.lengths = np.diff(corpus.unit_starts) - 1
        self.keys, numbers = np.unique(corpus.general, return_inverse=True)
        self.stems = numbers.astype(np.int32)[corpus.units]
        self.frequency = (np.bincount(self.stems, minlength=len(self.keys)) / max(len(self.stems), 1)).astype("f4")
        self.unaligned = self.frequency
        self.counts = _Counts(len(self.keys))
        self.jumps = self.counts.jumps.copy()
        self.jumps[LONGEST_JUMP + 1] *= 3
        self.fit = np.zeros(0)

    def block(self, lines: Array) -> _Block:
        offsets = np.arange(self.lengths[lines].max())
        real = offsets < self.lengths[lines, None]
        positions = (self.starts[lines, None] + offsets * real).astype(np.int32)
        return _Block(positions, real, self.stems[positions], self.lengths[lines])

    def emission(self, pair_counts: Array, block: _Block, given: _Block, given_counts: _Counts) -> Array:
        smoothed = pair_counts + _SMOOTHING * self.frequency[block.stems][:, :, None]
        emission: Array = np.minimum(smoothed / (given_counts.linked[given.stems][:, None, :] + _SMOOTHING), 1)
        emission *= block.real[:, :, None] & given.real[:, None, :]
        return emission

    def posterior(self, emission: Array, block: _Block, given: _Block, with_jumps: bool) -> tuple[Array, Array | int]:
        unaligned = self.unaligned[block.stems]
        if with_jumps:
            return markov_posterior(emission, unaligned, self.jumps)
        return diagonal_posterior(emission, unaligned, block.lengths, given.lengths), 0


class _Expectation(NamedTuple):
    block: _Block
    emission: Array
    posterior: Array
    jumps: Array | int


class _Model:
    """Counts of pairs of stems are kept in a hash table that ignores collisions, so memory has a ceiling."""

    def __init__(self, language: Corpus, pivot: Corpus) -> None:
        self.sides = rows, columns = _Direction(language), _Direction(pivot)
        self._batches = list(_batches(np.flatnonzero(alignable(language, pivot)), rows.lengths, columns.lengths))
        cells = int(rows.lengths @ columns.lengths)
        self._pairs = np.zeros(min(_MOST_SLOTS, 2 ** (8 * cells + 2**16).bit_length()), np.float32)

    def train(self, with_jumps: bool) -> None:
        """One round of expectation and maximisation. A link counts only as far as both directions believe in it."""
        pairs = np.zeros_like(self._pairs)
        counts = [_Counts(len(side.keys)) for side in self.sides]
        for lines in self._batches:
            slots, rows, columns = self._expect(lines, with_jumps)
            agreed = rows.posterior * columns.posterior.mT
            np.add.at(pairs, slots.ravel(), agreed.ravel())
            for own, (block, _, _, jumps), links in zip(counts, (rows, columns), (agreed, agreed.mT), strict=True):
                linked = links.sum(axis=2)[block.real]
                np.add.at(own.linked, block.stems[block.real], linked)
                np.add.at(own.unlinked, block.stems[block.real], np.maximum(1 - linked, 0))
                own.jumps += jumps
        self._pairs = pairs
        for side, own in zip(self.sides, counts, strict=True):
            side.counts, side.unaligned = own, own.unlinked / (own.unlinked.sum() + _RESERVED_UNLINKED)
            if with_jumps:
                side.jumps = own.jumps

    def links(self) -> list[Array]:
        """The two ends and the strength of each link. Also sets each side's `fit`."""
        found = [(np.zeros(0, np.int32), np.zeros(0, np.int32), np.zeros(0, np.float32))]
        for side in self.sides:
            side.fit = np.log(side.unaligned)[side.stems]
        for lines in self._batches:
            _, rows, columns = self._expect(lines, with_jumps=True)
            strength = (rows.posterior + columns.posterior.mT) / 2
            linked = strength > _LEAST_STRENGTH
            line, row, column = np.nonzero(linked)
            found.append((rows.block.positions[line, row], columns.block.positions[line, column], strength[linked]))
            for side, own, links in zip(self.sides, (rows, columns), (linked, linked.mT), strict=True):
                best = (own.emission * links).max(axis=2)
                side.fit[own.block.positions[best > 0]] = np.log(best[best > 0])
        return [np.concatenate(column) for column in zip(*found, strict=True)]

    def _expect(self, lines: Array, with_jumps: bool) -> tuple[Array, _Expectation, _Expectation]:
        language, pivot = self.sides
        rows, columns = language.block(lines), pivot.block(lines)
        row_keys, column_keys = language.keys[rows.stems][:, :, None], pivot.keys[columns.stems][:, None, :]
        mask = len(self._pairs) - 1
        slots = (row_keys & mask).astype(np.intp) ^ (column_keys >> 32 & mask).astype(np.intp)
        pair_counts = self._pairs[slots] + np.float32(_SAME_NAME_COUNT) * (row_keys == column_keys)
        forward = language.emission(pair_counts, rows, columns, pivot.counts)
        backward = pivot.emission(pair_counts.mT, columns, rows, language.counts)
        return (
            slots,
            _Expectation(rows, forward, *language.posterior(forward, rows, columns, with_jumps)),
            _Expectation(columns, backward, *pivot.posterior(backward, columns, rows, with_jumps)),
        )


def _batches(usable: Array, rows: Array, columns: Array) -> Iterator[Array]:
    """Lines of about the same shape."""
    shapes = (4 * np.log(rows[usable])).astype(int) * 100 + (4 * np.log(columns[usable])).astype(int)
    for shape in np.unique(shapes):
        lines = usable[shapes == shape]
        yield from np.array_split(lines, 1 + int(rows[lines] @ columns[lines]) // _BATCH_CELLS)
