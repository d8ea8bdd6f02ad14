"""Logistic regression over hashed features, as the models of word order and of context use it."""

from collections.abc import Callable

import numpy as np

from glossator.indexes.drafter.rows import Array

_BATCH = 1000
_MOST_SLOTS = 2**21


def weigh(weights: Array, features: Array) -> Array:
    """The log-odds of each row of feature hashes. The hash 0 is no feature."""
    odds: Array = weights[(features & len(weights) - 1).astype(np.intp)].sum(axis=1, dtype=np.float32)
    return odds


def learn(examples: int, batch: Callable[[Array], tuple[Array, Array]], rate: float, passes: int) -> Array:
    """Fit by AdaGrad. `batch` gives the features of some examples, and of the wrong answers that they must beat."""
    slots = min(_MOST_SLOTS, 2 ** (16 + (examples // 4000).bit_length()))
    weights, squares = np.zeros(slots, np.float32), np.ones(slots, np.float32)
    order = np.random.default_rng(0).permutation(examples)
    for chosen in np.array_split(order, 1 + examples // _BATCH) * passes:
        right, wrong = batch(chosen)
        error = (0.5 - 0.5 * np.tanh((weigh(weights, right) - weigh(weights, wrong)) / 2)).astype(np.float32)
        differ = right != wrong
        touched = (np.concatenate([right[differ], wrong[differ]]) & slots - 1).astype(np.intp)
        error = np.repeat(error, differ.sum(axis=1))
        gradient = np.concatenate([error, -error])
        np.add.at(squares, touched, gradient**2)
        np.add.at(weights, touched, rate * gradient / np.sqrt(squares[touched]))
        weights[0] = 0
    return weights.astype(np.float16)
