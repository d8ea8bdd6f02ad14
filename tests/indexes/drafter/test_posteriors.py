from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from glossator.indexes.drafter import posteriors


@given(st.integers(1, 4), st.integers(1, 3), st.integers(0, 1000))
def test_forward_backward_equals_a_sum_over_every_path(steps, width, seed):
    random = np.random.default_rng(seed)
    emission, unaligned = random.random((steps, width)), random.random(steps)
    jumps = random.random(2 * posteriors.LONGEST_JUMP + 1) + 0.1
    _, opening, moves = posteriors._transitions(jumps, width)
    share = posteriors._UNALIGNED_SHARE

    expected, total = np.zeros_like(emission), 0.0
    for path, linked in product(product(range(width), repeat=steps), product([False, True], repeat=steps)):
        chance = opening[path[0]].item()
        for step, position in enumerate(path):
            chance *= (1 - share) * emission[step, position] if linked[step] else share * unaligned[step]
            if step:
                chance *= moves[path[step - 1], position].item() if linked[step] else path[step - 1] == position
        total += chance
        expected[range(steps), path] += chance * np.array(linked)

    found, _ = posteriors.markov_posterior(emission[None], unaligned[None], jumps)
    np.testing.assert_allclose(found[0], expected / total, rtol=1e-4)
