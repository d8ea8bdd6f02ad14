"""Choosing among a phrase's translations by the source words around it: the sense, and the inflection.

A translation that was used is trained to beat one that the same phrase had elsewhere. What is learned is therefore
only what the context adds to the phrase table.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from glossator.indexes.drafter.extraction import LONGEST_TARGET, Extractor
from glossator.indexes.drafter.logistic import learn, weigh
from glossator.indexes.drafter.phrases import Option
from glossator.indexes.drafter.rows import Array, joint_keys, load_array, text_key

_NEAR = 3
_FAR = 5
_LENGTHS = (1, 2, 3)
_MOST_UNITS = 100_000
_RIVALS = 5
_RATE = 0.05
_PASSES = 2


def write_context(stem: Path, extractor: Extractor) -> None:
    source = extractor.source
    units = source.general[source.units]
    parts = np.fromiter(map(_word_parts, extractor.target.keys), (np.uint64, 3))
    uses = [_uses(extractor, units, length) for length in _LENGTHS]
    starts, ends, words, phrases = (np.concatenate(column) for column in zip(*uses, strict=True))
    traits = _traits(parts, words)
    used, rival = _rivals(phrases)
    differ = (words[used] != words[rival]).any(axis=1)
    used, rival = used[differ], rival[differ]

    def batch(chosen: Array) -> tuple[Array, Array]:
        start, end = starts[used[chosen]], ends[used[chosen]]
        line = np.searchsorted(source.unit_starts, start, side="right")
        around = _surroundings(units, start, end, source.unit_starts[line - 1] - 1, source.unit_starts[line] - 1)
        return _features(around, traits[used[chosen]]), _features(around, traits[rival[chosen]])

    np.save(stem.with_suffix(".parts.npy"), parts)
    np.save(stem.with_suffix(".npy"), learn(len(used), batch, _RATE, _PASSES))


class Context:
    def __init__(self, stem: Path) -> None:
        self._parts = load_array(stem.with_suffix(".parts.npy"))
        self._weights = load_array(stem.with_suffix(".npy"))

    def rescore(self, units: Array, spans: Sequence[tuple[int, int, list[Option]]]) -> list[list[tuple[float, Option]]]:
        """The options of each span (its start, length and options) with their scores here, best first.

        `units` are general hashes, with a line boundary at each end that is not counted.
        """
        shapes = [(start + 1, length, len(own)) for start, length, own in spans]
        starts, lengths, counts = np.array(shapes, int).reshape(-1, 3).T
        words = np.fromiter((word for _, _, own in spans for option in own for word in option.words), np.int32)
        around = _surroundings(units, starts, starts + lengths, np.array([0]), np.array([len(units) - 1]))
        features = _features(np.repeat(around, counts, axis=0), _traits(self._parts, words.reshape(-1, LONGEST_TARGET)))
        gains = iter(weigh(self._weights, features).tolist())
        return [sorted([(option.score + next(gains), option) for option in own], reverse=True) for _, _, own in spans]


def _uses(extractor: Extractor, units: Array, length: int) -> tuple[Array, Array, Array, Array]:
    """The start, end, translation and hash of each use of a phrase in a sample of the sentences."""
    size = extractor.source.sentence_units
    starts, _ = extractor.runs(np.arange(0, size, 1 + size // _MOST_UNITS), length)
    uses = extractor.uses(starts, length)
    starts = starts[uses.run]
    return starts, starts + length, extractor.words(uses), joint_keys(units[starts + n] for n in range(length))


def _rivals(phrases: Array) -> tuple[Array, Array]:
    """Each use several times, with another use of the same phrase drawn at random."""
    order = np.argsort(phrases, kind="stable")
    used = np.tile(np.arange(len(phrases)), _RIVALS)
    low, high = (np.searchsorted(phrases[order], phrases, side)[used] for side in ("left", "right"))
    return used, order[np.random.default_rng(0).integers(low, high)]


def _word_parts(key: str) -> list[int]:
    """Hashes of a word's beginning, its ending and the whole."""
    return [text_key(part) for part in (f"{key[:3]}-", f"-{key[-2:]}", key)]


def _traits(parts: Array, words: Array) -> Array:
    """How each translation begins and ends, and its first and last words."""
    last = words[np.arange(len(words)), np.count_nonzero(words, axis=1) - 1]
    return np.stack([parts[words[:, 0], 0], parts[last, 1], parts[words[:, 0], 2], parts[last, 2] >> 1], axis=1)


def _surroundings(units: Array, starts: Array, ends: Array, lowest: Array, highest: Array) -> Array:
    """The nearest units by their places, and the others only by their side."""
    steps = np.array([*range(_NEAR), *range(1, _FAR)])
    kinds = np.array([*range(1, _NEAR + 1), *[0] * (_FAR - 1)])
    places = np.concatenate([starts[:, None] - 1 - steps, ends[:, None] + steps], axis=1)
    within = np.clip(places, lowest[:, None], highest[:, None])
    around: Array = joint_keys([np.concatenate([2 * kinds, 2 * kinds + 1]), units[within]]) * (places == within)
    return around


def _features(around: Array, traits: Array) -> Array:
    """Every unit around a phrase, paired with every trait of its translation."""
    features: Array = around[:, :, None] * (traits[:, None, :] | 1) >> 32
    return features.reshape(len(around), around.shape[1] * traits.shape[1])
