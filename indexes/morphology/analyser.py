"""Analysing a word: from the interlinear lines if they have it, then the dictionary, then the likeliest morphemes."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from glossator.indexes.morphology.analysis import Analysis, Basis, Morpheme
from glossator.indexes.morphology.interlinear import unbroken
from glossator.indexes.morphology.lattice import Lattice, Reading
from glossator.indexes.morphology.morphs import LONGEST_WORD, WORDS_FILE
from glossator.indexes.spelling import Spelling
from glossator.indexes.table import Table

_CACHED_WORDS = 20_000
_CLOSE = 1 / 3
_LEAST_CONFIDENCE = 0.1


class Analyser:
    """Reads what `train_analyser` wrote. Threads may share it."""

    def __init__(self, folder: Path, spelling: Spelling) -> None:
        self._spelling = spelling
        self._attested = Table(folder / WORDS_FILE)
        self._lattice = Lattice(folder)
        self._analyses = lru_cache(_CACHED_WORDS)(self._analyse)

    def analyse(self, word: str) -> list[Analysis]:
        """The best analysis, and the runner-up where it is close; none when nothing is credible."""
        key = unbroken(self._spelling.fold(word))
        return list(self._analyses(key)) if 0 < len(key) <= LONGEST_WORD else []

    def _analyse(self, word: str) -> list[Analysis]:
        if attested := self._attested.get(word):
            return _leaders(((tuple(Morpheme(**part) for part in parts), n) for parts, n in attested), "attested")
        if listed := self._lattice.headwords(word):
            return _leaders(listed, "headword")
        guesses = _leaders(self._lattice.readings(word), "guess")
        if not guesses or not _says_something(guesses[0]):
            return []
        return [guess for guess in guesses if _says_something(guess) and guess.confidence >= _LEAST_CONFIDENCE]


def _leaders(readings: Iterable[Reading], basis: Basis) -> list[Analysis]:
    weights: dict[tuple[Morpheme, ...], float] = {}
    for morphemes, weight in readings:
        weights[morphemes] = weights.get(morphemes, 0.0) + weight
    best = sorted(weights, key=lambda morphemes: -weights[morphemes])[:2]
    total = sum(weights.values())
    return [Analysis(one, basis, weights[one] / total) for one in best if weights[one] >= _CLOSE * weights[best[0]]]


def _says_something(analysis: Analysis) -> bool:
    return len(analysis.morphemes) > 1 or bool(analysis.morphemes[0].gloss)
