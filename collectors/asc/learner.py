"""ASC's learner: a k → k → k network that predicts which excited bits flip, one step a round."""

import numpy as np
from numpy import float32 as f32
from numpy.typing import NDArray

from asc_data.collectors.asc.arithmetic import (
    Rows,
    add_scaled,
    clear,
    clip,
    dot,
    exp,
    log,
    scramble,
)
from asc_data.collectors.asc.lanes import WIDTH
from asc_data.collectors.asc.weights import RESIDUAL, SIDE, add_outer, lay_out, multiply
from asc_data.collectors.jit import kernel, routine, step

_RATE, _RATE_DECAY = 0.7, 0.99999
_BITS_PER_NAT = 1.4426950409
_LEAST_SCORE, _GREATEST_SCORE = 1.0000005e-6, 13.815511  # in nats, for p within [1e-6, 1 − 1e-6]

# The rows that precede the weights. SIGN is +1 for a bit that flips and −1 for one that doesn't.
INPUT, SIGN, NET, HIDDEN, LOGIT, DELTA, BACK, SCORE, ONES, _VECTORS = range(RESIDUAL + 1, 11)
# W1 is never multiplied from the left, so that side stays empty.
_W1, _W1_LEFT, _W2, _W2_LEFT = range(4)


@kernel
def new_sides(seed: int) -> NDArray[np.void]:
    sides = np.zeros(4, SIDE)
    for number in range(len(sides)):
        sides[number].seed = scramble(np.uint32(scramble(np.uint32(seed)) + number))
    return sides


@kernel
def new_network(sides: NDArray[np.void], k: int, steps: int) -> tuple[Rows, Rows]:
    """The rows of a fresh network that will take that many steps, and room for coordinates."""
    end = lay_out(sides[_W1], _VECTORS, steps, k + 1, k)
    end = lay_out(sides[_W2], end, 2 * steps, k + 1, k)
    end = lay_out(sides[_W2_LEFT], end, steps, k, k + 1)
    rows = np.empty((end, (k + WIDTH) // WIDTH * WIDTH), np.float32)
    for row in range(_VECTORS):
        clear(rows, row)
    rows[INPUT, k] = rows[HIDDEN, k] = 1  # the biases
    for bit in range(k):
        rows[ONES, bit] = 1
    return rows, np.zeros((4, 2 * steps), np.float32)


@routine
def train(
    rows: Rows, coordinates: Rows, sides: NDArray[np.void], k: int, age: int
) -> tuple[float, int, float]:
    """One step on INPUT and SIGN. Return the score and errors before it, and the score after."""
    input_parts, hidden_parts = coordinates[0], coordinates[1]
    delta_parts, scratch = coordinates[2], coordinates[3]
    w1, w1_left, w2, w2_left = sides[_W1], sides[_W1_LEFT], sides[_W2], sides[_W2_LEFT]
    rate = _RATE * _RATE_DECAY**age

    multiply(rows, w1, w1_left, INPUT, NET, input_parts, scratch)
    _activate(rows, k)
    multiply(rows, w2, w2_left, HIDDEN, LOGIT, hidden_parts, scratch)
    unseen, errors = _score(rows, k), _errors(rows, k)

    _output_delta(rows, k)
    multiply(rows, w2_left, w2, DELTA, BACK, delta_parts, scratch)
    _hidden_delta(rows, k)
    add_outer(rows, w2, rate, DELTA, hidden_parts)
    add_outer(rows, w1, rate, BACK, input_parts)

    add_scaled(rows, NET, f32(rate) * dot(rows, INPUT, INPUT), BACK)
    _activate(rows, k)
    multiply(rows, w2, w2_left, HIDDEN, LOGIT, hidden_parts, scratch)
    return unseen, errors, _score(rows, k)


@routine
def _activate(rows: Rows, k: int) -> None:
    """h = tanh(net / 2)"""
    for i in range(k):
        rows[HIDDEN, i] = f32(1) - f32(2) / (f32(1) + exp(clip(rows[NET, i], -18, 18)))


@step
def _odds_against(rows: Rows, i: int) -> np.float32:
    """The odds that the network gives against what bit i really did."""
    return exp(clip(-rows[SIGN, i] * rows[LOGIT, i], -18, 18))


@routine
def _score(rows: Rows, k: int) -> float:
    for i in range(k):
        rows[SCORE, i] = clip(log(f32(1) + _odds_against(rows, i)), _LEAST_SCORE, _GREATEST_SCORE)
    return float(dot(rows, SCORE, ONES)) * _BITS_PER_NAT


@step
def _errors(rows: Rows, k: int) -> int:
    errors = 0
    for i in range(k):
        errors += rows[SIGN, i] * rows[LOGIT, i] < 0
    return errors


@routine
def _output_delta(rows: Rows, k: int) -> None:
    """δ2 = ln((1+d)/(1−d)) · p(1−p), where (1+|d|)/(1−|d|) is 1 + 2 · odds."""
    for i in range(k):
        odds = _odds_against(rows, i)
        error = log(f32(1) + f32(2) * odds) if odds < f32(1e7) else f32(17)
        right = clip(f32(1) / (f32(1) + odds), 0.01, 0.99)
        rows[DELTA, i] = rows[SIGN, i] * error * right * (f32(1) - right)


@routine
def _hidden_delta(rows: Rows, k: int) -> None:
    for i in range(k):
        hidden = clip(rows[HIDDEN, i], -0.98, 0.98)
        rows[BACK, i] *= f32(0.5) * (f32(1) - hidden * hidden)
    rows[BACK, k] = 0  # the bias has no weights behind it
