"""Takes one series through its rounds: measures the flips and, if asked, learns from them."""

import numpy as np
from numpy.typing import NDArray

from asc_data.collectors.asc.flips import Flips
from asc_data.collectors.asc.learner import INPUT, SIGN, new_network, new_sides, train
from asc_data.collectors.jit import kernel

RESULT = np.dtype(
    [
        *((name, np.int64) for name in ("reached", "hamming", "excited", "ones", "flip_change")),
        ("age", np.int64),  # rounds since the excited set last grew
        ("bit_errors", np.int64),
        ("loss_unseen", np.float64),
        ("loss", np.float64),
    ]
)


@kernel
def run_series(
    flips: Flips, rounds: NDArray[np.int64], seed: int, learn: bool, results: NDArray[np.void]
) -> float:
    """Fill in a result for each round but a run's first. Return the entropy of the flips."""
    size = flips.first_states.shape[1]
    state, flipped = np.zeros(size, np.uint8), np.zeros(size, np.uint8)
    previous, flip_counts = np.zeros(size, np.uint8), np.zeros(size, np.int64)
    sides = new_sides(seed)
    rows, coordinates = new_network(sides, 0, 0)
    k = age = examples = runs = 0
    scores = 0.0
    for at in range(len(flips.excited)):
        result = results[at]
        result.reached = 1
        if rounds[at] == 1:
            state, runs, scores = flips.first_states[runs].copy(), runs + 1, 0.0
            continue
        if flips.excited[at] > k:
            k, age = flips.excited[at], 0
            if learn:
                steps = np.searchsorted(flips.excited, k, side="right") - at
                rows, coordinates = new_network(sides, k, steps)
        previous, flipped = flipped, previous
        flipped[:k] = 0
        for bit in flips.bits[flips.ends[at - 1] : flips.ends[at]]:
            flipped[bit] = 1
            flip_counts[bit] += 1
        if learn and k:
            for bit in range(k):
                rows[INPUT, bit], rows[SIGN, bit] = state[bit], 2 * np.float32(flipped[bit]) - 1
            result.loss_unseen, result.bit_errors, score = train(rows, coordinates, sides, k, age)
            scores += score
        ones = changes = 0
        for bit in range(k):
            ones += state[bit]
            changes += flipped[bit] != previous[bit]
            state[bit] ^= flipped[bit]
        result.hamming, result.excited = flips.ends[at] - flips.ends[at - 1], k
        result.ones, result.flip_change, result.age = ones, changes, age
        result.loss = scores / (rounds[at] + 1)
        age, examples = age + 1, examples + 1
    return _entropy(flip_counts[:k], examples)


@kernel
def _entropy(flip_counts: NDArray[np.int64], examples: int) -> float:
    entropy = 0.0
    for count in flip_counts:
        if count < examples:
            share = count / examples
            entropy -= share * np.log2(share) + (1 - share) * np.log2(1 - share)
    return entropy
