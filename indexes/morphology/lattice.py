"""A beam search over the ways that known morphs, and at most one unknown stem, spell out a word."""

from functools import lru_cache
from operator import itemgetter
from pathlib import Path

from glossator.indexes.morphology.analysis import Morpheme
from glossator.indexes.morphology.morphs import MORPHS_FILE, SURFACES_FILE, Link, Slot
from glossator.indexes.table import Table

Reading = tuple[tuple[Morpheme, ...], float]
# The chance of a word's beginning, its last morph, and all its morphemes.
Partial = tuple[float, Link, tuple[Morpheme, ...]]

_BEAM = 6
_BEAM_DEPTH = 1e-3
_CACHED_SURFACES = 50_000
_LETTER_CHANCE = 0.06
_SHORTEST_UNKNOWN = 3


class Lattice:
    def __init__(self, folder: Path) -> None:
        self._morphs = Table(folder / MORPHS_FILE)
        self._surfaces = Table(folder / SURFACES_FILE)
        self._spelt = lru_cache(_CACHED_SURFACES)(self._morphs_spelt)

    def headwords(self, word: str) -> list[Reading]:
        """The dictionary's senses for the whole word."""
        listed = [
            (self._link(number), chance) for number, chance, is_listed in self._surfaces.get(word) or () if is_listed
        ]
        return [((_morpheme(link),), chance * link.share_of_kind) for link, chance in listed]

    def readings(self, word: str) -> list[Reading]:
        """The likeliest ways to build the word, each with its chance."""
        edge, unknown = self._link(0), self._link(1)
        ending_at: list[list[Partial]] = [[(1.0, edge, ())], *([] for _ in word)]
        for start in range(len(word)):
            beam = _pruned(ending_at[start])
            if not beam:
                continue
            stemless = [
                (chance * unknown.chance_after(last), so_far) for chance, last, so_far in beam if last.slot < Slot.STEM
            ][:2]
            for end in range(start + 1, len(word) + 1):
                piece = word[start:end]
                for link, morpheme, spelling_chance in self._spelt(piece):
                    ending_at[end] += [
                        (chance * step * spelling_chance, link, (*so_far, morpheme))
                        for chance, last, so_far in beam
                        if (step := link.chance_after(last))
                    ]
                if len(piece) >= _SHORTEST_UNKNOWN:
                    for chance, so_far in stemless:
                        ending_at[end].append(
                            (chance * _LETTER_CHANCE ** len(piece), unknown, (*so_far, Morpheme(piece, "", True)))
                        )
        whole = [(chance * edge.chance_after(last), last, so_far) for chance, last, so_far in ending_at[-1]]
        return [(morphemes, chance) for chance, _, morphemes in _pruned(whole)]

    def _morphs_spelt(self, surface: str) -> list[tuple[Link, Morpheme, float]]:
        found = [(self._link(number), chance) for number, chance, _ in self._surfaces.get(surface) or ()]
        return [(link, _morpheme(link), chance) for link, chance in found]

    def _link(self, number: int) -> Link:
        link = Link(*self._morphs.get(number))
        return link._replace(after_kind=self._link(1).after_kind) if link.slot == Slot.STEM and link.form else link


def _morpheme(link: Link) -> Morpheme:
    return Morpheme(link.form, link.gloss, link.slot == Slot.STEM)


def _pruned(partials: list[Partial]) -> list[Partial]:
    best = sorted(partials, key=itemgetter(0), reverse=True)[:_BEAM]
    return [partial for partial in best if partial[0] > best[0][0] * _BEAM_DEPTH]
