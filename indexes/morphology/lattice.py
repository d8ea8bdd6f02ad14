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
# The beginning of a word: its chance, its last piece, that piece's letters if it is an unknown stem, and the rest.
Partial = tuple[float, Piece, str, "Partial | None"]


def write_lattice(folder: Path, links: Mapping[Morph, Link], listed: Mapping[Morph, float]) -> None:
    by_surface = defaultdict(list)
    for morph, (step, kind, share) in links.items():
        by_surface[morph.surface].append(
            [morph.form, morph.gloss, listed.get(morph, 0), [*step], kind.step.name, share]
        )
    # With every beginning of a morph listed too, a search stops at the first letter that leads to none.
    beginnings: dict[str, list[object]] = {
        surface[:end]: [] for surface in by_surface for end in range(1, len(surface))
    }
    write_table(folder / MORPHS_FILE, {**beginnings, **by_surface}.items())
    kinds = {link.kind.step.name: link.kind for link in links.values()}
    write_table(folder / KINDS_FILE, ((name, [[*step], *others]) for name, (step, *others) in kinds.items()))


class Lattice:
    def __init__(self, folder: Path) -> None:
        self._morphs = Table(folder / MORPHS_FILE)
        self._kinds = Table(folder / KINDS_FILE)
        self._pieces = lru_cache(_CACHED_SURFACES)(self._read_pieces)

    def headwords(self, word: str) -> list[Reading]:
        """The dictionary's senses for the whole word, each with its weight."""
        return [((piece.morpheme,), piece.listed) for piece in self._pieces(word) or () if piece.listed]

    def readings(self, word: str) -> list[Reading]:
        """The likeliest ways to build the word, each with its chance."""
        edge, *unknown_stems = self._pieces("") or []
        ending_at: list[list[Partial]] = [[(1.0, edge, "", None)], *([] for _ in word)]
        for start in range(len(word)):
            if not (beam := _best(ending_at[start], _BEAM)):
                continue
            for end in range(start + 1, len(word) + 1):
                if (pieces := self._pieces(word[start:end])) is None:
                    break
                if pieces:
                    ending_at[end] += _extended(beam, pieces)
            stemless = [partial for partial in beam if partial[1].link.kind.slot < Slot.STEM]
            guesses = _best(_extended(stemless, unknown_stems), _BEAM) if stemless else []
            for end in range(start + _SHORTEST_UNKNOWN, len(word) + 1) if guesses else ():
                stem, spelt = word[start:end], _LETTER_CHANCE ** (end - start)
                ending_at[end] += [(chance * spelt, piece, stem, before) for chance, piece, _, before in guesses]
        return [_reading(partial) for partial in _best(_extended(ending_at[-1], [edge]), _FINALISTS)]

    def _read_pieces(self, surface: str) -> list[Piece] | None:
        """None if no morph even begins so."""
        if (rows := self._morphs.get(surface)) is None:
            return None
        pieces = []
        for form, gloss, listed, step, kind_name, share in rows:
            kind_step, *others = self._kinds.get(kind_name)
            link = Link(Step(*step), Kind(Step(*kind_step), *others), share)
            pieces.append(Piece(link, Morpheme(form, gloss, link.kind.slot == Slot.STEM), listed))
        return pieces


def _extended(partials: Sequence[Partial], pieces: Sequence[Piece]) -> list[Partial]:
    return [
        (partial[0] * step, piece, "", partial)
        for partial in partials
        for piece in pieces
        if (step := piece.link.chance_after(partial[1].link))
    ]


def _reading(whole: Partial) -> Reading:
    morphemes: list[Morpheme] = []
    kinds: list[Kind] = []
    partial: Partial | None = whole
    while partial:
        _, piece, unknown_stem, partial = partial
        morphemes.insert(0, Morpheme(unknown_stem, "", True) if unknown_stem else piece.morpheme)
        kinds.insert(0, piece.link.kind)
    return tuple(morphemes[1:-1]), whole[0] * _affinity(kinds)


def _affinity(kinds: Sequence[Kind]) -> float:
    prefixes = [kind.step.name for kind in kinds if kind.slot == Slot.PREFIX]
    return math.prod(kind.with_prefix.get(prefix, 1.0) for prefix in prefixes for kind in kinds)


def _best(partials: list[Partial], count: int) -> list[Partial]:
    best = sorted(partials, key=itemgetter(0), reverse=True)[:count]
    return [partial for partial in best if partial[0] > best[0][0] * _BEAM_DEPTH]
