"""Sorting stems into classes, much like parts of speech, by the affixes next to them."""

from collections import Counter, defaultdict
from collections.abc import Hashable

from glossator.indexes.morphology.inventory import Inventory
from glossator.indexes.morphology.morphs import WORD_EDGE, Morph, Slot

_CLASSES = 6
_ROUNDS = 30
_SMOOTHING = 0.1


def stem_classes(inventory: Inventory) -> dict[Morph, int]:
    """The class of each stem. One that is only listed joins the stems that share its part of speech."""
    traits: dict[Hashable, Counter[Hashable]] = defaultdict(Counter)
    for word in inventory.words:
        for before, morph, after in zip([WORD_EDGE, *word], word, [*word[1:], WORD_EDGE], strict=False):
            if morph.slot is Slot.STEM:
                traits[morph.morpheme].update([("after", _neighbour(before)), ("before", _neighbour(after))])
    for morph, part_of_speech in inventory.listed.items():
        traits[morph.morpheme][part_of_speech] = 1
    classes = dict(zip(traits, _cluster(list(traits.values())), strict=True)) if traits else {}
    return {morph: classes[morph.morpheme] for morph in inventory.weights if morph.slot is Slot.STEM}


def _neighbour(morph: Morph) -> Hashable:
    return Slot.STEM if morph.slot is Slot.STEM else morph.morpheme


def _cluster(rows: list[Counter[Hashable]]) -> list[int]:
    """Fit a mixture of multinomials by expectation-maximisation, from a fixed random start."""
    import numpy as np
    from scipy.sparse import csr_array
    from scipy.special import softmax

    columns: dict[Hashable, int] = {}
    cells = [(n, columns.setdefault(trait, len(columns)), row[trait]) for n, row in enumerate(rows) for trait in row]
    row_numbers, column_numbers, values = np.array(cells).T
    counts = csr_array((values, (row_numbers, column_numbers)), dtype=float)
    membership = np.random.default_rng(0).dirichlet(np.ones(_CLASSES), len(rows))
    for _ in range(_ROUNDS):
        in_class = counts.T @ membership + _SMOOTHING
        prior = np.log(membership.sum(axis=0) + _SMOOTHING)
        membership = softmax(counts @ np.log(in_class / in_class.sum(axis=0)) + prior, axis=1)
    return list(membership.argmax(axis=1).tolist())
