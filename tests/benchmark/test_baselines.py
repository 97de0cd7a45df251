import os
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from scipy.optimize import check_grad
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel
from threadpoolctl import threadpool_limits

import asc_data
from asc_data.baselines import dipc
from asc_data.baselines.catalog import baseline, baselines
from asc_data.baselines.explaining import explain, ridge_weights
from asc_data.baselines.gaussian_process import GaussianProcess
from asc_data.baselines.rules import RuleList
from asc_data.baselines.running import run
from asc_data.tasks.catalog import TASKS
from asc_data.tasks.epoch_history import COUNTER_NAMES


@pytest.mark.parametrize("name", TASKS)
def test_the_default_model_beats_the_trivial_one(made_up, name):
    task = made_up.task(name)
    best, *_, trivial = baselines(task).values()
    scores = [
        run(task, model, splits=["validation"]).scores["validation"] for model in (best, trivial)
    ]
    assert scores[0][task.metrics[0]] > scores[1][task.metrics[0]] + 0.1


@pytest.mark.parametrize("model", ["boosting", "network", "gaussian-process"])
def test_a_seed_gives_one_result_on_any_number_of_threads(ip_loss, model):
    predictions = []
    for threads in (1, 2):
        with threadpool_limits(threads):
            predictions.append(run(ip_loss, baseline(ip_loss, model), 3).predictions["test"])
    assert np.array_equal(*predictions)


def test_the_excited_set_and_ridge_find_the_made_up_law(made_up):
    task = made_up.task("ip-loss", tier="state")
    assert run(task, baseline(task, "excited-set")).scores["test"]["r2"] == pytest.approx(1)
    assert next(iter(ridge_weights(run(task, baseline(task, "ridge")).estimator))) == "excited"


def test_boosting_on_the_full_view_reaches_past_the_largest_state_it_saw(made_up):
    task = made_up.task("round-loss", data="full")
    X, y = task.split("train")
    small = X["excited"].to_numpy() < 500
    model = baseline(task).seeded(0).fit(X.filter(small), y[small])
    assert np.median(model.predict(X.filter(~small)) / y[~small]) == pytest.approx(1, abs=0.1)


def test_the_gaussian_process_is_exact_on_few_rows():
    random = np.random.default_rng(0)
    X, new = random.normal(size=(2, 60, 3))
    y = 40 + 10 * np.sin(X).sum(axis=1)
    kernel = ConstantKernel(y.var()) * RBF(3**0.5)
    exact = GaussianProcessRegressor(kernel, alpha=20 + y, optimizer=None).fit(X, y - y.mean())
    assert GaussianProcess().fit(X, y).predict(new) == pytest.approx(
        exact.predict(new) + y.mean(), rel=1e-4
    )


def test_the_rule_list_reads_as_it_acts():
    X = pl.DataFrame({"a": np.arange(100.0), "b": np.arange(100.0) % 7})
    y = np.where(X["a"] < 30, "good", "bad")
    rules = RuleList().fit(X, y)
    assert list(rules.predict(X)) == list(y)
    assert explain(rules).splitlines() == [
        "if a <= 29.5: good  (100% of 30 training rows)",
        "otherwise: bad  (100% of 70 training rows)",
    ]


def test_rules_of_thumb_by_hand():
    moves = [[1, -1, -1, -1, 1], [-1, 1, 1, 1, -1], [0, 0, 0, 1, 1]]
    X = pl.DataFrame(moves, [f"move_{n}" for n in range(1, 6)], orient="row")
    assert list(dipc.TrendHistory(2).predict(X)) == [1, 0, 0]
    assert list(dipc.TrendHistory(5).predict(X)) == [0, 1, 0]
    assert list(dipc.OppositeMove().predict(X)) == [0, 1, 0]


def test_polynomials_recover_a_cubic_by_either_solver():
    X = pl.DataFrame(np.random.default_rng(0).uniform(-2, 2, (200, 4)), COUNTER_NAMES[:4])
    y = (10 + X["ilp"] ** 3 + X["dipc"] ** 2).to_numpy()
    for solver in ({}, {"rate": 0.1, "steps": 3000, "standardised": True}):
        assert dipc.Polynomial(3, **solver).fit(X, y).predict(X) == pytest.approx(y, abs=1e-3)
    assert np.isfinite(dipc.Polynomial(3, rate=0.1).fit(X * 50, y).predict(X)).all()


def test_the_sigmoid_network_has_the_right_gradient_and_learns_xor():
    random = np.random.default_rng(0)
    X = pl.DataFrame(random.normal(size=(200, 2)), COUNTER_NAMES[:2])
    y = (X.to_numpy().prod(axis=1) > 0).astype(int)
    network = dipc.SigmoidNetwork(2, 6, penalty=0.01, iterations=300).fit(X, y)
    assert network.score(X, y) > 0.95 > 0.8 > np.mean(network.predict(X, iterations=1) == y)
    network.penalty, inputs = 1, random.normal(size=(200, 3))
    cost, gradient = (lambda w, n=n: network.cost(w, inputs, y)[n] for n in (0, 1))
    assert check_grad(cost, gradient, random.normal(size=25)) < 1e-5


@pytest.mark.skipif("ASC_DATA_SAMPLES" not in os.environ, reason="needs the 2016 data")
def test_the_thesis_figures_on_its_own_data(tmp_path):
    store = asc_data.init(tmp_path / "store", empty=True)
    store.import_path(Path(os.environ["ASC_DATA_SAMPLES"]) / "asc-2016")
    for data, figures in (("2016-reduced", (18.11, 0.37)), ("2016-full", (6864, 0.35))):
        task = store.task("round-loss", data=data)
        score = run(task, baseline(task, "ridge")).scores["cv"]
        assert (score["rmse"], score["r2"]) == pytest.approx(figures, rel=0.02)
    task = store.task("round-loss", data="2016-reduced", protocol="leave-one-program-out")
    assert run(task, baseline(task)).scores["cv"]["r2"] >= 0.70
