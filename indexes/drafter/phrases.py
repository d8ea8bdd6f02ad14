"""The phrase table: runs of source units with the runs of target words that the alignment pairs them with."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from glossator.indexes.drafter.alignment import Alignment
from glossator.indexes.drafter.corpus import BOUNDARY, Corpus
from glossator.indexes.drafter.rows import Array, best_of_each, sequence_keys, write_rows
from glossator.indexes.records import Side

LONGEST_SOURCE = 4
LONGEST_TARGET = 4
_TRANSLATIONS = 12
_WIDENED = 0.5
_LOOSE = 0.5
_NOWHERE = 2**30
_ROW = np.dtype(
    [("words", "i4", LONGEST_TARGET), ("count", "f4"), ("total", "f4"), ("forward", "f2"), ("backward", "f2")]
)


def write_phrases(
    stem: Path, corpora: Mapping[Side, Corpus], alignment: Alignment, source: Side, weights: Array
) -> None:
    extractor = _Extractor(corpora, alignment, source, weights)
    parts = [part for length in range(1, LONGEST_SOURCE + 1) for part in extractor.tables(length)]
    write_rows(stem, *map(np.concatenate, zip(*parts, strict=True)))


class _Extractor:
    def __init__(self, corpora: Mapping[Side, Corpus], alignment: Alignment, side: Side, weights: Array) -> None:
        self.source, self.target = source, target = corpora[side], corpora[side.other]
        units, words = alignment.units[side], target.token_of[alignment.units[side.other]]
        self.copied = source.copied[source.tokens[source.token_of]]
        self.target_copied = target.copied[target.tokens]
        kept = ~self.copied[units] & ~self.target_copied[words]
        units, words, strength = units[kept], words[kept], alignment.strength[kept]
        self.first_word, self.last_word = _ranges(units, words, len(source.token_of))
        self.first_unit, self.last_unit = _ranges(words, units, len(target.tokens))
        strongest = best_of_each(words, strength, 1)
        strongest = strongest[best_of_each(units[strongest], strength[strongest], 1)]
        self.partner = np.full(len(source.token_of), -1, np.int32)
        self.partner[units[strongest]] = words[strongest]
        self.backward = alignment.lexical[side]
        self.forward = np.bincount(target.token_of, alignment.lexical[side.other]) / np.maximum(
            1, np.bincount(target.token_of)
        )
        self.weights = np.repeat(weights, np.diff(source.unit_starts))

    def tables(self, length: int) -> Iterator[tuple[Array, Array]]:
        starts = np.arange(max(0, len(self.copied) - length), dtype=np.int32)
        for offset in range(length):
            starts = starts[~self.copied[starts + offset]]
        which, first, size, share = map(np.concatenate, zip(*self._spans(starts, length), strict=True))
        rows = np.zeros(len(which), _ROW)
        forward = np.zeros(len(which), np.float32)
        for offset in range(LONGEST_TARGET):
            inside = offset < size
            rows["words"][inside, offset] = self.target.tokens[first[inside] + offset]
            forward[inside] += self.forward[first[inside] + offset]
        backward = sum(self.backward[starts + offset] for offset in range(length))[which]
        share *= self.weights[starts][which]
        translations = sequence_keys(rows["words"].T)
        for view in (self.source.exact, self.source.general):
            keys = sequence_keys(view[self.source.unit_types[starts + offset]] for offset in range(length))
            distinct, phrase = np.unique(keys, return_inverse=True)
            _, example, pair = np.unique(keys[which] ^ translations, return_index=True, return_inverse=True)
            table, table_phrase = rows[example], phrase[which[example]]
            table["count"] = count = np.bincount(pair, share)
            table["total"] = np.bincount(phrase, self.weights[starts])[table_phrase]
            table["forward"] = np.bincount(pair, share * forward) / count
            table["backward"] = np.bincount(pair, share * backward) / count
            best = best_of_each(table_phrase, np.log(count) + 0.1 * table["backward"], _TRANSLATIONS)
            yield distinct[table_phrase[best]], table[best]

    def _spans(self, starts: Array, length: int):
        first = np.minimum.reduce([self.first_word[starts + offset] for offset in range(length)])
        last = np.maximum.reduce([self.last_word[starts + offset] for offset in range(length)])
        which = np.flatnonzero((last >= 0) & (last - first < LONGEST_TARGET))
        for offset in range(LONGEST_TARGET):
            word = np.minimum(first[which] + offset, last[which])
            inside = (self.first_unit[word] >= starts[which]) & (self.last_unit[word] < starts[which] + length)
            which = which[inside & ~self.target_copied[word]]
        first, size = first[which], last[which] - first[which] + 1
        yield which, first, size, np.ones(len(which))
        free = (self.last_unit < 0) & ~self.target_copied
        for new_first, neighbour in ((first - 1, first - 1), (first, first + size)):
            wider = free[neighbour] & (size < LONGEST_TARGET)
            yield which[wider], new_first[wider], size[wider] + 1, np.full(wider.sum(), _WIDENED)
        if length == 1:
            rest = np.setdiff1d(np.arange(len(starts)), which, assume_unique=True)
            partner = self.partner[starts[rest]]
            yield rest, partner, (partner >= 0).astype(np.int32), np.where(partner >= 0, 1, _LOOSE)


def _ranges(owners: Array, values: Array, size: int) -> tuple[Array, Array]:
    lowest, highest = np.full(size, _NOWHERE, np.int32), np.full(size, -1, np.int32)
    np.minimum.at(lowest, owners, values)
    np.maximum.at(highest, owners, values)
    return lowest, highest
