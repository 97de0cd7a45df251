import numpy as np
import pytest

from asc_data.collectors.asc import arithmetic, weights
from asc_data.collectors.asc.flips import Flips
from asc_data.collectors.asc.series import RESULT, run_series
from support.dense_learner import DenseLearner

ROUNDS = 40


def random_states(k, flip_rate):
    flips = np.random.default_rng(k).random((ROUNDS, k)) < flip_rate
    return np.bitwise_xor.accumulate(flips).astype(np.uint8)


def counter_states(k, _):
    values = np.arange(ROUNDS)[:, None] * np.arange(1, k // 8 + 1)
    return np.unpackbits(values.astype(np.uint8), axis=1)


def matrix_free(states, seed):
    changes = np.diff(states, axis=0, prepend=states[:1]) != 0
    excited = np.r_[0, np.full(ROUNDS - 1, states.shape[1])]
    bits = np.nonzero(changes)[1].astype(np.int32)
    flips = Flips(excited, np.cumsum(changes.sum(axis=1)), bits, states[:1].copy())
    results = np.zeros(ROUNDS, RESULT)
    run_series(flips, np.arange(1, ROUNDS + 1), seed, True, results)
    return results["loss"][-1], results["loss_unseen"].sum(), results["bit_errors"].sum()


def dense(states, seed):
    learner = DenseLearner(states.shape[1], np.random.default_rng(seed))
    seen = unseen = errors = 0
    for x, z in zip(states, states[1:] ^ states[:-1], strict=False):
        unseen += learner.score(x, z)
        errors += ((learner.predict(x)[1] > 0.5) != z).sum()
        learner.train(x, z)
        seen += learner.score(x, z)
    return seen / (ROUNDS + 1), unseen, errors


@pytest.mark.parametrize(
    ("make", "k", "flip_rate", "seeds"),
    [
        (random_states, 3, 0.5, 60),
        (counter_states, 16, None, 60),
        (counter_states, 120, None, 40),
        (random_states, 300, 0.1, 20),
        (random_states, 1000, 0.02, 6),
    ],
)
def test_scores_match_the_dense_network_within_their_spread(make, k, flip_rate, seeds):
    states = make(k, flip_rate)
    ours, theirs = (np.array([f(states, s) for s in range(seeds)]) for f in (matrix_free, dense))
    standard_error = np.sqrt((ours.var(axis=0) + theirs.var(axis=0)) / seeds)
    gap = np.abs(ours.mean(axis=0) - theirs.mean(axis=0))
    assert (gap <= 4 * standard_error + 0.005 * theirs.mean(axis=0)).all()


def test_the_unbuilt_matrix_is_one_matrix_from_both_sides():
    size, vector, answer = 31, 1, 2
    right, left = sides = np.zeros(2, weights.SIDE)
    sides["seed"] = 1, 2
    end = weights.lay_out(left, weights.lay_out(right, 3, 99, size, size), 99, size, size)
    rows, (parts, scratch) = np.zeros((end, 32), np.float32), np.zeros((2, 64), np.float32)
    generator, asked = np.random.default_rng(0), []

    def ask(side, other, values):
        rows[vector, :size] = values
        weights.multiply(rows, side, other, vector, answer, parts, scratch)
        return rows[answer, :size].copy()

    for turn in range(20):
        values = generator.normal(size=size)
        asked.append((turn % 2, values, ask(sides[turn % 2], sides[1 - turn % 2], values)))
    matrix = np.array([ask(right, left, unit) for unit in np.eye(size)]).T
    for from_left, values, result in asked:
        assert result == pytest.approx((matrix.T if from_left else matrix) @ values, abs=1e-4)
    assert matrix.std() == pytest.approx(0.1 / 3**0.5, rel=0.1)


def test_exp_and_log_match_numpy():
    for value in np.linspace(-18, 18, 500, dtype=np.float32):
        assert arithmetic.exp(value) == pytest.approx(np.exp(value), rel=1e-5)
        above_one = np.float32(1) + np.exp(value)
        assert arithmetic.log(above_one) == pytest.approx(np.log(above_one), rel=1e-5, abs=1e-7)
