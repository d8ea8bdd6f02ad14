"""Estimating which morphs follow which, with Witten-Bell smoothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from glossator.indexes.morphology.morphs import WORD_EDGE, Link, Morph, Slot

# Counts to start from, for a pack with a dictionary and no analysed words. Rows and columns are in Slot order.
_SLOT_PRIOR = (
    (0.0, 3.0, 7.0, 0.0),
    (0.0, 2.0, 8.0, 0.0),
    (5.0, 0.0, 0.1, 5.0),
    (7.0, 0.0, 0.0, 3.0),
)
_SMOOTHING = 2.0


def links(weights: Mapping[Morph, float], words: Iterable[Sequence[Morph]]) -> Iterator[Link]:
    """One link for each weighted morph, named by its position among them."""
    pairs = Counter(pair for word in words for pair in pairwise([WORD_EDGE, *word, WORD_EDGE]))
    names = {morph: str(number) for number, morph in enumerate(weights)}
    kinds = {morph: "stem" if morph.slot is Slot.STEM else name for morph, name in names.items()}
    after_morph, morph_rest = _witten_bell(pairs, names)
    after_kind, kind_rest = _witten_bell(pairs, kinds)
    slot_chances = _slot_chances(pairs)
    slot_weights = [sum(weight for morph, weight in weights.items() if morph.slot is slot) for slot in Slot]
    for morph, name in names.items():
        share = weights[morph] / slot_weights[morph.slot]
        share_of_kind, share_of_slot = (share, 1.0) if morph.slot is Slot.STEM else (1.0, share)
        yield Link(
            *morph,
            name,
            kinds[morph],
            share_of_kind,
            after_morph.get(name, {}),
            after_kind.get(kinds[morph], {}),
            [row[morph.slot] * share_of_slot for row in slot_chances],
            morph_rest.get(name, 1.0),
            kind_rest.get(kinds[morph], 1.0),
        )


def _witten_bell(
    pairs: Mapping[tuple[Morph, Morph], int], labels: Mapping[Morph, str]
) -> tuple[dict[str, dict[str, float]], dict[str, float]]:
    """For each label, its discounted chance after each other label, and the weight left for unseen followers."""
    followers: dict[str, Counter[str]] = defaultdict(Counter)
    for (first, second), count in pairs.items():
        followers[labels[first]][labels[second]] += count
    after: dict[str, dict[str, float]] = defaultdict(dict)
    rest = {}
    for label, counts in followers.items():
        unseen = _SMOOTHING * len(counts)
        total = counts.total() + unseen
        rest[label] = unseen / total
        for follower, count in counts.items():
            after[follower][label] = count / total
    return after, rest


def _slot_chances(pairs: Mapping[tuple[Morph, Morph], int]) -> list[list[float]]:
    counts = [list(row) for row in _SLOT_PRIOR]
    for (first, second), count in pairs.items():
        counts[first.slot][second.slot] += count
    return [[count / sum(row) for count in row] for row in counts]
