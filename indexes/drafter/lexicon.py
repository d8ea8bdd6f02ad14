"""Translations of single words, as the alignment of the sentences suggests them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from glossator.indexes.drafter.rows import Array, best_of_each, joint_keys
from glossator.indexes.records import Side
from glossator.indexes.table import Table, write_table

if TYPE_CHECKING:
    from glossator.indexes.drafter.alignment import Alignment
    from glossator.indexes.drafter.corpus import Corpus

_TRANSLATIONS = 4
_STEM_USES = 2.0
_DOUBT = 0.5
_LIKELY, _POSSIBLE, _OFTEN = 0.1, 0.04, 3
_LEAST_SHARE_OF_BEST = 0.25
_SURE_LINK = 0.95
_SHORT_LINE = 2


@dataclass(frozen=True, slots=True)
class Induced:
    """A word of the other side, the chance that it translates the word asked about, and how often it was seen to."""

    word: str
    probability: float
    count: int


class InducedLexicon:
    """Reads what `train_drafter` wrote. Threads may share it."""

    def __init__(self, folder: Path) -> None:
        self._tables = {side: Table(_path(folder, side)) for side in Side}

    def translations(self, key: str, source: Side) -> list[Induced]:
        """The credible translations of a folded word, best first."""
        return [Induced(*row) for row in self._tables[source].get(key) or ()]


def write_lexicon(folder: Path, source: Side, alignment: Alignment) -> None:
    by_word = groupby(_credible(alignment), itemgetter(0))
    write_table(_path(folder, source), ((key, [row[1:] for row in rows]) for key, rows in by_word))


def _path(folder: Path, source: Side) -> Path:
    return folder / f"{source}-lexicon.sqlite"


class _Ends:
    """One side's end of some links: the word and the stem at each."""

    def __init__(self, corpus: Corpus, positions: Array) -> None:
        self._corpus, self._positions = corpus, positions
        self._stem_of = np.unique(corpus.general, return_inverse=True)[1].astype(np.int32)
        self.words = corpus.tokens[corpus.token_of[positions]]
        self.stems = self._stem_of[corpus.units[positions]]

    def stem_uses(self) -> Array:
        uses: Array = np.bincount(self._stem_of[self._corpus.units[: self._corpus.sentence_units]])[self.stems]
        return uses

    def in_short_line(self) -> Array:
        line = np.searchsorted(self._corpus.unit_starts, self._positions, side="right") - 1
        short: Array = np.diff(self._corpus.token_starts)[line] - 1 <= _SHORT_LINE
        return short


def _credible(alignment: Alignment) -> Iterator[tuple[str, str, float, int]]:
    """Each source word with a translation, its probability and its count."""
    here, there, strength, count = _word_pairs(alignment)
    stem_uses = here.stem_uses()
    # A rare word borrows evidence from the other words with its stem, and a translation from its other inflections.
    inflected = _totals(strength, here.words, there.stems)
    borrowed = _STEM_USES * _totals(strength, here.stems, there.stems) / (stem_uses + _STEM_USES)
    chance = (inflected + borrowed) / (alignment.source.counts[here.words] + _STEM_USES + _DOUBT)
    probability = chance * strength / inflected

    repeated = (_totals(count, here.stems, there.stems) > 1) & (chance >= np.where(count >= _OFTEN, _POSSIBLE, _LIKELY))
    # A single link is mostly wrong, unless neither word occurs anywhere else or there was nothing else to link.
    unique = (stem_uses == 1) & (there.stem_uses() == 1) & (strength > _SURE_LINK)
    alone = here.in_short_line() & there.in_short_line() & (chance >= _LIKELY)
    kept = np.flatnonzero(repeated | unique | alone)
    leading = np.zeros(len(alignment.source.keys))
    np.maximum.at(leading, here.words[kept], probability[kept])
    kept = kept[probability[kept] >= _LEAST_SHARE_OF_BEST * leading[here.words[kept]]]
    for n in kept[best_of_each(here.words[kept], probability[kept], _TRANSLATIONS)].tolist():
        key, translation = alignment.source.keys[here.words[n]], alignment.target.written[there.words[n]]
        yield key, translation, round(float(probability[n]), 2), int(count[n])


def _word_pairs(alignment: Alignment) -> tuple[_Ends, _Ends, Array, Array]:
    """Each pair of words whose stems the sentences link, with the summed strength and the number of those links."""
    sides = (alignment.source, alignment.source_units), (alignment.target, alignment.target_units)
    usable = alignment.source_units < alignment.source.sentence_units
    for corpus, positions in sides:
        usable &= corpus.is_stem[corpus.units[positions]] & ~corpus.is_mark[corpus.tokens[corpus.token_of[positions]]]
    links = np.flatnonzero(usable)
    links = links[best_of_each(alignment.source.token_of[alignment.source_units[links]], alignment.strength[links])]
    words = joint_keys(corpus.tokens[corpus.token_of[positions[links]]] for corpus, positions in sides)
    _, first, pair = np.unique(words, return_index=True, return_inverse=True)
    here, there = (_Ends(corpus, positions[links[first]]) for corpus, positions in sides)
    return here, there, np.bincount(pair, alignment.strength[links]), np.bincount(pair)


def _totals(values: Array, *columns: Array) -> Array:
    """For each row, the sum of the values of all the rows that match it in these columns."""
    group = np.unique(joint_keys(columns), return_inverse=True)[1]
    totals: Array = np.bincount(group, values)[group]
    return totals
