"""Translations of single words that the sentences suggest."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np

from glossator.indexes.drafter.alignment import Alignment
from glossator.indexes.drafter.corpus import Corpus
from glossator.indexes.drafter.rows import best_of_each
from glossator.indexes.drafter.tokens import is_mark
from glossator.indexes.records import Side
from glossator.indexes.table import Table, write_table


@dataclass(frozen=True, slots=True)
class Induced:
    """A word of the other side, the share of the source word's uses that it translates, and how many those are."""

    word: str
    probability: float
    count: int


class InducedLexicon:
    def __init__(self, folder: Path) -> None:
        self._tables = {side: Table(folder / f"{side}-lexicon.sqlite") for side in Side}

    def translations(self, key: str, source: Side) -> list[Induced]:
        """The likely translations of a folded word, best first."""
        return [Induced(*row) for row in self._tables[source].get(key) or ()]


def write_lexicon(folder: Path, corpora: Mapping[Side, Corpus], alignment: Alignment, side: Side, lines: int) -> None:
    source, target = corpora[side], corpora[side.other]
    here, there = (corpora[own].token_of[alignment.units[own]] for own in (side, side.other))
    links = best_of_each(here, alignment.strength, 1)
    links = links[here[links] < source.token_starts[lines]]
    pairs, pair = np.unique(
        source.tokens[here[links]].astype(np.int64) << 32 | target.tokens[there[links]], return_inverse=True
    )
    words, translations = pairs >> 32, pairs & 0xFFFFFFFF
    uses = np.bincount(source.tokens[: source.token_starts[lines]])
    probability = np.bincount(pair, alignment.strength[links]) / (uses[words] + 0.5)
    counts = np.bincount(pair)
    kept = np.flatnonzero(probability >= np.where(counts > 1, 0.12, 0.5))
    kept = kept[np.lexsort((-probability[kept], words[kept]))]
    rows = (
        (source.keys[words[n]], (target.written[translations[n]], round(float(probability[n]), 2), int(counts[n])))
        for n in kept
        if not is_mark(target.written[translations[n]]) and not is_mark(source.written[words[n]])
    )
    write_table(
        folder / f"{side}-lexicon.sqlite",
        ((key, [row for _, row in own][:3]) for key, own in groupby(rows, lambda r: r[0])),
    )
