"""Word alignment: a hidden Markov model in each direction, trained to agree (Liang, Taskar and Klein 2006)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from glossator.indexes.drafter.corpus import Corpus
from glossator.indexes.drafter.rows import Array
from glossator.indexes.progress import Progress
from glossator.indexes.records import Side

_ROUNDS_WITHOUT_ORDER = 3
_ROUNDS = 6
_LONGEST_LINE = 150
_BATCH_CELLS = 100_000
_MOST_SLOTS = 2**24
_LONGEST_JUMP = 8
_UNALIGNED = 0.2
_SMOOTHING = 1.0
_SAME_SPELLING = 1.0
_DIAGONAL = 2.0
_LINKED = 0.35


@dataclass(frozen=True)
class Alignment:
    """The links between units, and for each side's units the log-probability of being produced by the other."""

    units: Mapping[Side, Array]
    strength: Array
    lexical: Mapping[Side, Array]


def align(corpora: Mapping[Side, Corpus], progress: Progress) -> Alignment:
    model = _Model(corpora[Side.LANGUAGE], corpora[Side.PIVOT])
    for number in progress(range(_ROUNDS), "Aligning words"):
        model.train(ordered=number >= _ROUNDS_WITHOUT_ORDER)
    return model.links()


class _Direction:
    """What is known about producing one side's units from the other's."""

    def __init__(self, corpus: Corpus) -> None:
        self.starts = corpus.unit_starts
        self.lengths = np.diff(corpus.unit_starts) - 1
        self.keys, numbers = np.unique(corpus.general, return_inverse=True)
        self.stems = numbers.astype(np.int32)[corpus.unit_types]
        self.frequency = np.bincount(self.stems, minlength=len(self.keys)).astype(np.float32)
        self.frequency /= max(len(self.stems), 1)
        self.unaligned = self.frequency
        self.totals = np.zeros_like(self.frequency)
        self.jumps = np.ones(2 * _LONGEST_JUMP + 1)
        self.jumps[_LONGEST_JUMP + 1] = 3

    def padded(self, lines: Array) -> tuple[Array, Array]:
        """The lines' unit positions as a rectangle, and which of them are real."""
        offsets = np.arange(self.lengths[lines].max())
        real = offsets < self.lengths[lines, None]
        return self.starts[lines, None] + offsets * real, real


class _Model:
    """Counts of unit pairs are kept in a hash table that ignores collisions, so memory has a ceiling."""

    def __init__(self, language: Corpus, pivot: Corpus) -> None:
        self._sides = _Direction(language), _Direction(pivot)
        self._batches = list(_batches(*(side.lengths for side in self._sides)))
        cells = sum(
            int((self._sides[0].lengths[lines] * self._sides[1].lengths[lines]).sum()) for lines in self._batches
        )
        self._counts = np.zeros(min(_MOST_SLOTS, 2 ** (8 * cells + 2**16).bit_length()), np.float32)

    def train(self, ordered: bool) -> None:
        counts = np.zeros_like(self._counts)
        totals = [np.zeros_like(side.totals) for side in self._sides]
        unaligned = [np.full_like(side.totals, 0.01) for side in self._sides]
        jumps = [np.ones_like(side.jumps) for side in self._sides]
        for lines in self._batches:
            places, slots, _, posteriors = self._expect(lines, jumps if ordered else None)
            agreed = posteriors[0] * posteriors[1].transpose(0, 2, 1)
            np.add.at(counts, slots.ravel(), agreed.ravel())
            for n, (side, (positions, real)) in enumerate(zip(self._sides, places, strict=True)):
                linked = agreed.sum(axis=2 - n)[real]
                np.add.at(totals[n], side.stems[positions[real]], linked)
                np.add.at(unaligned[n], side.stems[positions[real]], np.maximum(1 - linked, 0))
        self._counts = counts
        for n, side in enumerate(self._sides):
            side.totals, side.unaligned = totals[n], unaligned[n] / unaligned[n].sum()
            if ordered:
                side.jumps = jumps[n]

    def links(self) -> Alignment:
        found = [(np.zeros(0, np.int32), np.zeros(0, np.int32), np.zeros(0, np.float32))]
        lexical = [np.log(side.unaligned[side.stems]) for side in self._sides]
        for lines in self._batches:
            places, _, emissions, posteriors = self._expect(lines, [np.ones_like(side.jumps) for side in self._sides])
            strength = (posteriors[0] + posteriors[1].transpose(0, 2, 1)) / 2
            linked = strength > _LINKED
            line, row, column = np.nonzero(linked)
            found.append(
                (
                    places[0][0][line, row].astype(np.int32),
                    places[1][0][line, column].astype(np.int32),
                    strength[linked],
                )
            )
            for n, own in enumerate((linked, linked.transpose(0, 2, 1))):
                best = (emissions[n] * own).max(axis=2)
                lexical[n][places[n][0][best > 0]] = np.log(best[best > 0])
        language, pivot, strength = map(np.concatenate, zip(*found, strict=True))
        return Alignment(
            dict(zip(Side, (language, pivot), strict=True)), strength, dict(zip(Side, lexical, strict=True))
        )

    def _expect(self, lines, jumps):
        places = [side.padded(lines) for side in self._sides]
        stems = [side.stems[positions] for side, (positions, _) in zip(self._sides, places, strict=True)]
        rows, columns = (side.keys[own] for side, own in zip(self._sides, stems, strict=True))
        mask = len(self._counts) - 1
        slots = (rows & mask).astype(np.intp)[:, :, None] ^ (columns >> 32 & mask).astype(np.intp)[:, None, :]
        counts = self._counts[slots] + np.float32(_SAME_SPELLING) * (rows[:, :, None] == columns[:, None, :])
        real = places[0][1][:, :, None] & places[1][1][:, None, :]
        emissions, posteriors = [], []
        for n, side in enumerate(self._sides):
            given = self._sides[1 - n].totals[stems[1 - n]][:, None, :]
            own_counts, own_real = (counts.transpose(0, 2, 1), real.transpose(0, 2, 1)) if n else (counts, real)
            emission = (
                np.minimum((own_counts + _SMOOTHING * side.frequency[stems[n]][:, :, None]) / (given + _SMOOTHING), 1)
                * own_real
            )
            unaligned = side.unaligned[stems[n]]
            emissions.append(emission)
            if jumps is None:
                posteriors.append(
                    _diagonal_posterior(emission, unaligned, side.lengths[lines], self._sides[1 - n].lengths[lines])
                )
            else:
                posteriors.append(_markov_posterior(emission, unaligned, side.jumps, jumps[n]))
        return places, slots, emissions, posteriors


def _batches(rows: Array, columns: Array) -> Iterator[Array]:
    """Lines of about the same shape."""
    usable = np.flatnonzero((np.minimum(rows, columns) > 0) & (np.maximum(rows, columns) <= _LONGEST_LINE))
    shapes = (4 * np.log(rows[usable])).astype(int) * 100 + (4 * np.log(columns[usable])).astype(int)
    for shape in np.unique(shapes):
        lines = usable[shapes == shape]
        yield from np.array_split(lines, 1 + (rows[lines] * columns[lines]).sum() // _BATCH_CELLS)


def _diagonal_posterior(emission: Array, unaligned: Array, lengths: Array, given_lengths: Array) -> Array:
    places = (np.arange(emission.shape[1]) + 0.5) / lengths[:, None]
    given_places = (np.arange(emission.shape[2]) + 0.5) / given_lengths[:, None]
    prior = np.exp(
        -_DIAGONAL * np.abs(places.astype(np.float32)[:, :, None] - given_places.astype(np.float32)[:, None, :])
    )
    joint = emission * prior * ((1 - _UNALIGNED) / prior.sum(axis=2, keepdims=True))
    return joint / (joint.sum(axis=2) + _UNALIGNED * unaligned)[:, :, None]


def _markov_posterior(emission: Array, unaligned: Array, jumps: Array, jump_counts: Array) -> Array:
    """Forward-backward. An unaligned unit leaves the position as it was. Adds the jumps seen to `jump_counts`."""
    lines, steps, width = emission.shape
    kinds = np.clip(np.arange(width) - np.arange(-1, width)[:, None], -_LONGEST_JUMP, _LONGEST_JUMP) + _LONGEST_JUMP
    sharers = np.where(kinds % (2 * _LONGEST_JUMP) == 0, np.maximum(1, (width - _LONGEST_JUMP) / 2), 1)
    moves = jumps[kinds] / sharers
    moves = (moves / moves.sum(axis=1, keepdims=True)).astype(np.float32)
    opening, moves = moves[0], moves[1:]
    emission = np.ascontiguousarray(emission.transpose(1, 0, 2)) * np.float32(1 - _UNALIGNED)
    stay = unaligned.T[:, :, None] * np.float32(_UNALIGNED)

    before, arrived = np.empty_like(emission), np.empty_like(emission)
    scales = np.empty_like(stay)
    state = np.broadcast_to(opening, (lines, width))
    for step in range(steps):
        before[step] = state
        arrived[step] = (state @ moves if step else state) * emission[step]
        state = arrived[step] + state * stay[step]
        scales[step] = state.sum(axis=1, keepdims=True)
        state /= scales[step]
    emission /= scales
    stay = stay / scales
    after = np.ones_like(emission)
    for step in range(steps - 1, 0, -1):
        after[step - 1] = (after[step] * emission[step]) @ moves.T + after[step] * stay[step]
    taken = before[1:].reshape(-1, width).T @ (after * emission)[1:].reshape(-1, width) * moves
    jump_counts += np.bincount(kinds[1:].ravel(), taken.ravel(), len(jumps))
    return (arrived * after / scales).transpose(1, 0, 2)
