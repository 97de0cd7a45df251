"""Each task's baselines. The first of each list is the strongest, and the default."""

from collections.abc import Sequence
from typing import Any

from sklearn.compose import TransformedTargetRegressor
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression, MultiTaskLasso, Ridge
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from asc_data.baselines import dipc
from asc_data.baselines.boosting import (
    IpBoosting,
    PerBitBoosting,
    RoundBoosting,
    TrendBoosting,
    ValueBoosting,
)
from asc_data.baselines.gaussian_process import GaussianProcess
from asc_data.baselines.inputs import columns, on_logs, on_thesis_features
from asc_data.baselines.rules import RuleList
from asc_data.baselines.running import Baseline
from asc_data.baselines.wrappers import CurveByShapes, LabelOfLoss
from asc_data.tasks.choices import chosen
from asc_data.tasks.posed import Task

MEAN = Baseline("mean", "The training mean.", DummyRegressor())
MAJORITY = Baseline("majority", "The commonest class in training.", DummyClassifier())
THESIS_RIDGE = on_thesis_features(Ridge(alpha=10))
DEGREES = {"linear": 1, "quadratic": 2, "cubic": 3}


def baselines(task: Task) -> dict[str, Baseline]:
    listed = {
        "ip-loss": _ip_regressors,
        "ip-practical": _ip_regressors,
        "ip-rank": _ip_regressors,
        "ip-curve": _curves,
        "ip-class": _classifiers,
        "round-loss": _round_regressors,
        "dipc-trend": _trends,
        "dipc-value": _values,
    }[task.name](task)
    return {baseline.name: baseline for baseline in listed}


def baseline(task: Task, name: str | None = None) -> Baseline:
    """The task's baseline of this name, or its strongest."""
    known = baselines(task)
    return known[chosen(name, known, "model", f"{task.name} in the {task.tier} tier")]


def lasso(penalty: float) -> Any:
    return on_thesis_features(MultiTaskLasso(alpha=penalty, max_iter=50, tol=1e-3))


def _network() -> Any:
    network = MLPRegressor(
        hidden_layer_sizes=(64, 32), alpha=1.0, max_iter=15, learning_rate_init=2e-3
    )
    return TransformedTargetRegressor(network, transformer=StandardScaler())


def _excited_set(task: Task) -> list[Baseline]:
    if task.tier != "state":
        return []
    size = "stride_excited" if task.name == "ip-practical" else "excited"
    line = make_pipeline(columns([size]), on_logs(LinearRegression()))
    return [Baseline("excited-set", f"A line through log(1 + `{size}`) alone.", line)]


def _ip_regressors(task: Task) -> Sequence[Baseline]:
    process = on_logs(GaussianProcess(noise=1, noise_slope=0))
    return (
        Baseline("boosting", "Boosted trees on the IP's own features.", IpBoosting(), random=True),
        Baseline("network", "Two hidden layers on their logs.", on_logs(_network()), random=True),
        Baseline("gaussian-process", "Squared exponential, on their logs.", process, random=True),
        Baseline("ridge", "Ridge, λ = 10, on their logs.", on_logs(Ridge(alpha=10))),
        Baseline("thesis-ridge", "Ridge, λ = 10, on the thesis's features only.", THESIS_RIDGE),
        *_excited_set(task),
        MEAN,
    )


def _curves(task: Task) -> Sequence[Baseline]:
    penalty = 0.01 if task.data == "corpus" else 1e13 if task.data.endswith("full") else 1
    boosting = CurveByShapes(IpBoosting(), IpBoosting(trees=60))
    return (
        Baseline("boosting", "Boosted trees for its level and two shapes.", boosting, random=True),
        Baseline("network", "One network with ten outputs.", on_logs(_network()), random=True),
        Baseline(
            "lasso", f"Multi-task Lasso, λ = {penalty:g}, on the thesis's features.", lasso(penalty)
        ),
        *_excited_set(task),
        MEAN,
    )


def _classifiers(task: Task) -> Sequence[Baseline]:
    boosting = LabelOfLoss(IpBoosting())
    logistic = on_logs(LogisticRegression(C=0.1, max_iter=60))
    return (
        Baseline(
            "boosting",
            "The label of the loss that boosted trees predict.",
            boosting,
            random=True,
            learns_value=True,
        ),
        Baseline("logistic", "Multinomial logistic regression on logs.", logistic),
        Baseline("rules", "A list of up to seven rules, of two conditions each.", RuleList()),
        *(
            Baseline(line.name, line.summary, LabelOfLoss(line.estimator), learns_value=True)
            for line in _excited_set(task)
        ),
        MAJORITY,
    )


def _round_regressors(task: Task) -> Sequence[Baseline]:
    process, network = on_thesis_features(GaussianProcess()), on_logs(_network())
    # A reduced view caps the loss, which then no longer grows with the state.
    boosting = PerBitBoosting() if task.data.endswith("full") else RoundBoosting()
    return (
        Baseline(
            "boosting",
            "Boosted trees on round counters and the states' history; per excited bit on `full`.",
            boosting,
            random=True,
        ),
        Baseline("network", "Two hidden layers on logs.", network, random=True),
        Baseline("gaussian-process", "The thesis's, with noise 20 + y.", process, random=True),
        Baseline("ridge", "The thesis's: λ = 10 on its 304 features, standardised.", THESIS_RIDGE),
        MEAN,
    )


def _polynomials() -> list[Baseline]:
    return [
        Baseline(name, f"The thesis's {name} regression on 4 counters.", dipc.Polynomial(degree))
        for name, degree in DEGREES.items()
    ]


def _trends(task: Task) -> Sequence[Baseline]:
    return (
        Baseline(
            "boosting",
            "Boosted trees on the counters and their history.",
            TrendBoosting(),
            random=True,
        ),
        Baseline(
            "network",
            "The thesis's best: 18 counters, standardised, 20 sigmoids, 1,000 iterations.",
            dipc.SigmoidNetwork(),
            random=True,
        ),
        *(
            Baseline(fit.name, fit.summary, dipc.TrendOfValue(fit.estimator), learns_value=True)
            for fit in _polynomials()
        ),
        *(
            Baseline(f"history-{n}", f"The majority of the last {n} moves.", dipc.TrendHistory(n))
            for n in (2, 5)
        ),
        Baseline("opposite", "The opposite of the last move.", dipc.OppositeMove()),
        Baseline(
            "same", "The same DIPC as now, so never a rise.", dipc.TrendOfValue(dipc.SameDipc())
        ),
    )


def _values(task: Task) -> Sequence[Baseline]:
    return (
        Baseline(
            "boosting",
            "Boosted trees on the counters and their history.",
            ValueBoosting(),
            random=True,
        ),
        *_polynomials(),
        Baseline("same", "The same DIPC as now.", dipc.SameDipc()),
        MEAN,
    )
