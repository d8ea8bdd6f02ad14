"""The phrase table: runs of source units, each with its best translations and their scores."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import exp, log
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from glossator.indexes.drafter.extraction import LONGEST_SOURCE, LONGEST_TARGET
from glossator.indexes.drafter.rows import Array, Rows, joint_keys
from glossator.indexes.drafter.units import Unit

_GENERAL_USES = 0.4
TRANSLATIONS = 10
_MARGIN = 5.0
_CACHED_PHRASES = 20_000
# The top bits of a key come from the phrase's first unit alone, so the table can be made and written in parts.
PART_SHIFT = 54
ROW = np.dtype(
    [
        ("uses", "f4"),
        ("score", "f2"),
        ("opening", "f2"),
        ("size", "u2"),
        *((f"word{n}", "i4") for n in range(LONGEST_TARGET)),
    ]
)


class Option(NamedTuple):
    """Target words by number, padded with zeros, and their length in characters; or else `text` to be copied.

    `opening` is the part of `score` that guesses how well the first word will follow the one before.
    """

    score: float
    opening: float
    size: int
    words: tuple[int, ...]
    last_word: int
    text: str = ""


def phrase_keys(first_general: Array, columns: Sequence[Array]) -> Array:
    return first_general >> PART_SHIFT << PART_SHIFT | joint_keys(columns) >> 64 - PART_SHIFT


class PhraseTable:
    def __init__(self, stem: Path) -> None:
        self._rows = Rows(stem, ROW)
        self._options = lru_cache(_CACHED_PHRASES)(self._merge)

    def spans(self, units: Sequence[Unit]) -> Iterator[tuple[int, int, list[Option]]]:
        """The start, length and translations of every run of these units that has any, shortest first."""
        exact, general, _ = np.array(units, np.uint64).T
        for length in range(1, min(LONGEST_SOURCE, len(units)) + 1):
            count = len(units) - length + 1
            exact_keys, general_keys = (
                phrase_keys(general[:count], [view[n : n + count] for n in range(length)]).tolist()
                for view in (exact, general)
            )
            for start, keys in enumerate(zip(exact_keys, general_keys, strict=True)):
                if options := self._options(*keys):
                    yield start, length, options

    def _merge(self, exact_key: int, general_key: int) -> list[Option]:
        """The more often these very words were seen, the less weight goes to others with the same stems."""
        general = self._rows.under(general_key)
        if not general:
            return []
        exact = self._rows.under(exact_key)
        uses = exact[0][0] if exact else 0
        found: dict[tuple[int, ...], tuple[float, float, int]] = {}  # score, opening and size
        for rows, weight in ((general, _GENERAL_USES), (exact, uses + 1)):
            shift = log(weight / (uses + _GENERAL_USES))
            for row in rows:
                score, words = row[1] + shift, row[4:]
                found[words] = (log(exp(score) + exp(found[words][0])) if words in found else score, row[2], row[3])
        ranked = sorted(found.items(), key=itemgetter(1), reverse=True)[:TRANSLATIONS]
        floor = ranked[0][1][0] - _MARGIN
        return [
            Option(*own, words, words[-1 - words.count(0)] if words[0] else 0)
            for words, own in ranked
            if own[0] > floor
        ]
