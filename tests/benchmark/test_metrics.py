from itertools import permutations

import numpy as np
import pytest
from sklearn import metrics

from asc_data.schema.asc import LABELS
from asc_data.tasks.ranking import regret
from support.benchmark import store_of, trace


@pytest.mark.parametrize("name", ["ip-loss", "ip-curve", "dipc-value"])
def test_regression_agrees_with_scikit_learn(made_up, name):
    task = made_up.task(name)
    y = task.split("test")[1]
    predicted = y + np.random.default_rng(0).normal(0.1, 0.5, y.shape)
    score = task.evaluate(predicted, "test")
    assert score["r2"] == pytest.approx(
        metrics.r2_score(y, predicted, multioutput="variance_weighted")
    )
    assert score["rmse"] ** 2 == pytest.approx(metrics.mean_squared_error(y, predicted))
    assert score["mae"] == pytest.approx(metrics.mean_absolute_error(y, predicted))


def test_classes_agree_with_scikit_learn(made_up):
    task = made_up.task("ip-class")
    y = task.split("test")[1]
    predicted = np.where(np.arange(len(y)) % 3, y, np.random.default_rng(0).choice(LABELS, len(y)))
    score = task.evaluate(predicted, "test")
    assert score["accuracy"] == pytest.approx(metrics.accuracy_score(y, predicted))
    assert score["macro_f1"] == pytest.approx(metrics.f1_score(y, predicted, average="macro"))


def test_intervals_resample_whole_families(made_up):
    task = made_up.task("dipc-value")
    y = task.split("test")[1]
    one_of_two = (task.keys("test")["trace"] == "trace_6").to_numpy()
    score = task.evaluate(y + one_of_two, "test")
    assert (score["mae_low"], score["mae"], score["mae_high"]) == pytest.approx((0, 0.5, 1))


def test_one_family_has_no_interval(ip_loss):
    score = ip_loss.evaluate(ip_loss.split("test_real")[1], "test_real")
    assert (score["r2"], score["r2_low"]) == (1, None)


def test_dipc_scores_by_hand(tmp_path):
    store = store_of(tmp_path / "store", [trace("t", "test", [1.0, 2.0, 2.0, 2.001, 1.0, 9.0])])
    trend = store.task("dipc-trend").evaluate([0.9, 0.5, 0.5, 0.6], "test")
    assert (trend["accuracy"], trend["accuracy_large_moves"]) == (0.5, 0.5)
    value = store.task("dipc-value").evaluate([2.04, 1.92, 2.16, 2], "test")
    assert [value[f"within_{n}"] for n in (3, 5, 10)] == [0.25, 0.5, 0.75]


def test_ranking_perfect_reversed_and_constant(made_up):
    task = made_up.task("ip-rank")
    y = task.split("test")[1]
    perfect, backwards, constant = (task.evaluate(p, "test") for p in (y, -y, 0 * y))
    assert [s["kendall_tau"] for s in (perfect, backwards, constant)] == pytest.approx([1, -1, 0])
    assert perfect["top1_regret"] == perfect["worthwhile_top5_regret"] == 0
    builds = y.reshape(3, -1)
    assert constant["top1_regret"] == pytest.approx((builds.mean(1) - builds.min(1)).mean())


def test_worthwhile_ranking_ignores_ips_with_little_work(made_up):
    task = made_up.task("ip-rank")
    X, y = task.split("test")
    score = task.evaluate(np.where(X["work_per_visit"] > 100, y, -y), "test")
    assert score["worthwhile_kendall_tau"] == pytest.approx(1) and score["kendall_tau"] < 0.5


@pytest.mark.parametrize("seed", range(20))
def test_regret_with_ties_is_the_mean_over_all_orders(seed):
    random = np.random.default_rng(seed)
    actual, predicted, picks = random.random(6), random.integers(0, 3, 6), 1 + seed % 5
    orders = [sorted(order, key=predicted.__getitem__)[:picks] for order in permutations(range(6))]
    expected = actual[np.array(orders)].min(axis=1).mean() - actual.min()
    assert regret(actual, predicted, picks) == pytest.approx(expected)
