"""A beam search over the ways that known morphs, and at most one unknown stem, spell out a word."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from glossator.indexes.morphology.analysis import Morpheme
from glossator.indexes.morphology.morphs import KINDS_FILE, MORPHS_FILE, Kind, Link, Morph, Slot, Step
from glossator.indexes.table import Table, write_table

_BEAM = 6
_FINALISTS = 12
_BEAM_DEPTH = 1e-3
_CACHED_SURFACES = 50_000
_LETTER_CHANCE = 0.05
_SHORTEST_UNKNOWN = 3


class Piece(NamedTuple):
    """A morph that spells part of a word. `listed` is its weight if it is a headword, and otherwise 0."""

    link: Link
    morpheme: Morpheme
    listed: float


Reading = tuple[tuple[Morpheme, ...], float]
Partial = tuple[float, tuple[Piece, ...]]


def write_lattice(folder: Path, links: Mapping[Morph, Link], listed: Mapping[Morph, float]) -> None:
    by_surface = defaultdict(list)
    for morph, (step, kind, share) in links.items():
        by_surface[morph.surface].append(
            [morph.form, morph.gloss, listed.get(morph, 0), [*step], kind.step.name, share]
        )
    write_table(folder / MORPHS_FILE, by_surface.items())
    kinds = {link.kind.step.name: link.kind for link in links.values()}
    write_table(folder / KINDS_FILE, ((name, [[*step], *others]) for name, (step, *others) in kinds.items()))


class Lattice:
    def __init__(self, folder: Path) -> None:
        self._morphs = Table(folder / MORPHS_FILE)
        self._kinds = Table(folder / KINDS_FILE)
        self._pieces = lru_cache(_CACHED_SURFACES)(self._read_pieces)

    def headwords(self, word: str) -> list[Reading]:
        """The dictionary's senses for the whole word, each with its weight."""
        return [((piece.morpheme,), piece.listed) for piece in self._pieces(word) if piece.listed]

    def readings(self, word: str) -> list[Reading]:
        """The likeliest ways to build the word, each with its chance."""
        edge, *unknown_stems = self._pieces("")
        ending_at: list[list[Partial]] = [[(1.0, (edge,))], *([] for _ in word)]
        for start in range(len(word)):
            beam = _best(ending_at[start], _BEAM)
            stemless = [partial for partial in beam if partial[1][-1].link.kind.slot < Slot.STEM]
            guesses = _best(_extended(stemless, unknown_stems), _BEAM)
            for end in range(start + 1, len(word) + 1) if beam else ():
                surface = word[start:end]
                if pieces := self._pieces(surface):
                    ending_at[end] += _extended(beam, pieces)
                if guesses and len(surface) >= _SHORTEST_UNKNOWN:
                    ending_at[end] += _spelt(guesses, surface)
        return [
            (tuple(piece.morpheme for piece in pieces[1:-1]), chance * _affinity(pieces))
            for chance, pieces in _best(_extended(ending_at[-1], [edge]), _FINALISTS)
        ]

    def _read_pieces(self, surface: str) -> list[Piece]:
        pieces = []
        for form, gloss, listed, step, kind_name, share in self._morphs.get(surface) or ():
            kind_step, *others = self._kinds.get(kind_name)
            link = Link(Step(*step), Kind(Step(*kind_step), *others), share)
            pieces.append(Piece(link, Morpheme(form, gloss, link.kind.slot == Slot.STEM), listed))
        return pieces


def _extended(partials: Sequence[Partial], pieces: Sequence[Piece]) -> list[Partial]:
    return [
        (chance * step, (*so_far, piece))
        for chance, so_far in partials
        for piece in pieces
        if (step := piece.link.chance_after(so_far[-1].link))
    ]


def _spelt(guesses: Sequence[Partial], surface: str) -> list[Partial]:
    """Give its letters to the unknown stem that each guess ends in."""
    stem, spelling_chance = Morpheme(surface, "", True), _LETTER_CHANCE ** len(surface)
    return [(chance * spelling_chance, (*so_far[:-1], Piece(so_far[-1].link, stem, 0))) for chance, so_far in guesses]


def _affinity(pieces: Sequence[Piece]) -> float:
    kinds = [piece.link.kind for piece in pieces]
    prefixes = [kind.step.name for kind in kinds if kind.slot == Slot.PREFIX]
    return math.prod(kind.with_prefix.get(prefix, 1.0) for prefix in prefixes for kind in kinds)


def _best(partials: list[Partial], count: int) -> list[Partial]:
    best = sorted(partials, key=itemgetter(0), reverse=True)[:count]
    return [partial for partial in best if partial[0] > best[0][0] * _BEAM_DEPTH]
