"""For a batch of lines, the chance that each unit was produced by each unit of the other side.

`emission[line, unit, other]` is the probability of a unit given another, and 0 where a line is padded.
`unaligned[line, unit]` is its probability given none.
"""

import numpy as np

from glossator.indexes.drafter.rows import Array

LONGEST_JUMP = 8
_UNALIGNED_SHARE = 0.2
_DIAGONAL_PULL = 0.5


def diagonal_posterior(emission: Array, unaligned: Array, lengths: Array, other_lengths: Array) -> Array:
    """IBM model 2, with the slight pull to the diagonal of Dyer, Chahuneau and Smith (2013)."""
    places = ((np.arange(emission.shape[1]) + 0.5) / lengths[:, None]).astype(np.float32)
    other_places = ((np.arange(emission.shape[2]) + 0.5) / other_lengths[:, None]).astype(np.float32)
    prior = np.exp(-_DIAGONAL_PULL * np.abs(places[:, :, None] - other_places[:, None, :]))
    joint = emission * prior * ((1 - _UNALIGNED_SHARE) / prior.sum(axis=2, keepdims=True))
    posterior: Array = joint / (joint.sum(axis=2) + _UNALIGNED_SHARE * unaligned)[:, :, None]
    return posterior


def markov_posterior(emission: Array, unaligned: Array, jumps: Array) -> tuple[Array, Array]:
    """Forward-backward over a model of jumps (Vogel, Ney and Tillmann 1996); also how often each jump was taken.

    An unaligned unit leaves the position as it was.
    """
    lines, steps, width = emission.shape
    kinds, opening, moves = _transitions(jumps, width)
    emission = np.ascontiguousarray(emission.transpose(1, 0, 2)) * (1 - _UNALIGNED_SHARE)
    stay = unaligned.T[:, :, None] * _UNALIGNED_SHARE

    before, arrived, scales = np.empty_like(emission), np.empty_like(emission), np.empty_like(stay)
    state = np.broadcast_to(opening, (lines, width))
    for step in range(steps):
        before[step] = state
        arrived[step] = (state @ moves if step else state) * emission[step]
        state = arrived[step] + state * stay[step]
        scales[step] = state.sum(axis=1, keepdims=True)
        state /= scales[step]

    emission, stay = emission / scales, stay / scales
    after = np.ones_like(emission)
    for step in range(steps - 1, 0, -1):
        after[step - 1] = (after[step] * emission[step]) @ moves.T + after[step] * stay[step]
    taken = before[1:].reshape(-1, width).T @ (after * emission)[1:].reshape(-1, width) * moves
    return (arrived * after / scales).transpose(1, 0, 2), np.bincount(kinds.ravel(), taken.ravel(), len(jumps))


def _transitions(jumps: Array, width: int) -> tuple[Array, Array, Array]:
    """Which jump each move is, the chance of each first position, and the chance of each move."""
    distances = np.clip(np.arange(width) - np.arange(-1, width)[:, None], -LONGEST_JUMP, LONGEST_JUMP)
    kinds = distances + LONGEST_JUMP
    # The longest jump stands for all longer ones too, which share its weight.
    moves = jumps[kinds] / np.where(np.abs(distances) == LONGEST_JUMP, max(1, (width - LONGEST_JUMP) / 2), 1)
    moves = (moves / moves.sum(axis=1, keepdims=True)).astype(np.float32)
    return kinds[1:], moves[0], moves[1:]
