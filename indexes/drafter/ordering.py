"""Whether two nearby source units change places in translation (after Tromble and Eisner 2009)."""

from pathlib import Path

import numpy as np

from glossator.indexes.drafter.extraction import Extractor
from glossator.indexes.drafter.logistic import learn, weigh
from glossator.indexes.drafter.rows import Array, joint_keys, load_array

REACH = 12
_WEIGHT = 0.6
_MOST_UNITS = 50_000
_RATE = 0.05
_PASSES = 2
_ALWAYS = 1
_RELUCTANCE = 8
_ENOUGH_PAIRS = 300


def write_ordering(path: Path, extractor: Extractor) -> None:
    source, place = extractor.source, extractor.partner
    units = source.general[source.units]
    placed = np.flatnonzero(place[: source.sentence_units] >= 0)
    first, second = _pairs(placed[:: 1 + len(placed) // _MOST_UNITS])
    same_line = second < source.unit_starts[np.searchsorted(source.unit_starts, first, side="right")]
    first, second = first[same_line], second[same_line]
    first, second = first[place[second] >= 0], second[place[second] >= 0]

    def batch(chosen: Array) -> tuple[Array, Array]:
        features = _features(units, first[chosen], second[chosen])
        swapped = (place[second[chosen]] < place[first[chosen]])[:, None]
        return features * swapped, features * ~swapped

    weights = learn(len(first), batch, _RATE, _PASSES)
    # Until there are enough sentences to show otherwise, the order is kept.
    weights[_ALWAYS] -= _RELUCTANCE / (1 + len(first) / _ENOUGH_PAIRS)
    np.save(path, weights)


class Ordering:
    def __init__(self, path: Path) -> None:
        self._weights = load_array(path)

    def regrets(self, units: Array) -> Array:
        """The cost of translating the unit of each row while that of each column is still waiting.

        `units` are general hashes, with a line boundary at each end that is not counted.
        """
        count = len(units) - 2
        first, second = _pairs(np.arange(count))
        first, second = first[second < count], second[second < count]
        odds = _WEIGHT * weigh(self._weights, _features(units, first + 1, second + 1))
        swaps = np.zeros((count, count), np.float32)
        swaps[first, second] = odds
        regrets: Array = np.maximum(swaps - swaps.T, 0)
        return regrets


def _pairs(starts: Array) -> tuple[Array, Array]:
    return np.repeat(starts, REACH), (starts[:, None] + np.arange(1, REACH + 1)).ravel()


def _features(units: Array, first: Array, second: Array) -> Array:
    """The two units, their neighbours and distance, singly and in pairs, and every unit between them."""
    distance = (second - first).astype(np.uint64)
    far = np.log2(distance).astype(np.uint64)
    left, right, none = units[first], units[second], np.zeros_like(distance)
    before_left, after_left, before_right, after_right = (
        units[at + step] for at in (first, second) for step in (-1, 1)
    )
    templates = [
        *((alone, none) for alone in (distance, left, right, before_left, after_left, before_right, after_right)),
        *((left, other) for other in (far, right, before_left, after_left)),
        *((right, other) for other in (far, before_right, after_right)),
    ]
    joined = joint_keys([np.arange(len(templates))[:, None], *np.array(templates).transpose(1, 0, 2)])
    between = first + np.arange(1, REACH)[:, None]
    return np.concatenate([[none + _ALWAYS], joined, units[np.minimum(between, second)] * (between < second)]).T
