"""Estimating which morphs follow which, with Witten-Bell smoothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise, product

from glossator.indexes.morphology.morphs import WORD_EDGE, Kind, Link, Morph, Slot, Step

# Counts to start from, for a pack with a dictionary and no analysed words. Rows and columns are in Slot order.
_SLOT_PRIOR = (
    (0.0, 3.0, 7.0, 0.0),
    (0.0, 2.0, 8.0, 0.0),
    (5.0, 0.0, 0.1, 5.0),
    (7.0, 0.0, 0.0, 3.0),
)
_SMOOTHING = 4.0
_AFFINITY_SMOOTHING = 2.0

Pairs = Mapping[tuple[Morph, Morph], int]


def estimate(
    weights: Mapping[Morph, float], kind_names: Mapping[Morph, str], words: Sequence[Sequence[Morph]]
) -> dict[Morph, Link]:
    """Link each morph into the model."""
    pairs = Counter(pair for word in words for pair in pairwise([WORD_EDGE, *word, WORD_EDGE]))
    names = {morph: str(number) for number, morph in enumerate(weights)}
    morph_steps, kind_steps = _witten_bell(pairs, names), _witten_bell(pairs, kind_names)
    slot_chances, affinities = _slot_chances(pairs), _affinities(words, kind_names)
    kind_weights: dict[str, float] = defaultdict(float)
    slot_weights = dict.fromkeys(Slot, 0.0)
    for morph, weight in weights.items():
        kind_weights[kind_names[morph]] += weight
        slot_weights[morph.slot] += weight
    kinds = {
        name: Kind(
            kind_steps[name],
            slot,
            [row[slot] * kind_weights[name] / slot_weights[slot] for row in slot_chances],
            affinities.get(name, {}),
        )
        for name, slot in {name: morph.slot for morph, name in kind_names.items()}.items()
    }
    return {
        morph: Link(morph_steps[names[morph]], kinds[name], weights[morph] / kind_weights[name])
        for morph, name in kind_names.items()
    }


def _witten_bell(pairs: Pairs, names: Mapping[Morph, str]) -> dict[str, Step]:
    followers: dict[str, Counter[str]] = defaultdict(Counter)
    for (first, second), count in pairs.items():
        followers[names[first]][names[second]] += count
    after: dict[str, dict[str, float]] = defaultdict(dict)
    rest = {}
    for name, counts in followers.items():
        unseen = _SMOOTHING * len(counts)
        total = counts.total() + unseen
        rest[name] = unseen / total
        for follower, count in counts.items():
            after[follower][name] = count / total
    return {name: Step(name, after[name], rest.get(name, 1.0)) for name in names.values()}


def _slot_chances(pairs: Pairs) -> list[list[float]]:
    counts = [list(row) for row in _SLOT_PRIOR]
    for (first, second), count in pairs.items():
        counts[first.slot][second.slot] += count
    return [[count / sum(row) for count in row] for row in counts]


def _affinities(words: Iterable[Sequence[Morph]], names: Mapping[Morph, str]) -> dict[str, dict[str, float]]:
    """Prefixes and suffixes choose each other across the stem, where bigrams cannot see."""
    together = [
        (names[prefix], names[suffix])
        for word in words
        for prefix, suffix in product(word, word)
        if prefix.slot is Slot.PREFIX and suffix.slot is Slot.SUFFIX
    ]
    counts, prefixes = Counter(together), Counter(prefix for prefix, _ in together)
    return {
        suffix: {
            prefix: (counts[prefix, suffix] + _AFFINITY_SMOOTHING) / (expected + _AFFINITY_SMOOTHING)
            for prefix, prefix_count in prefixes.items()
            if (expected := prefix_count * suffix_count / len(together)) + counts[prefix, suffix] >= 0.5
        }
        for suffix, suffix_count in Counter(suffix for _, suffix in together).items()
    }
