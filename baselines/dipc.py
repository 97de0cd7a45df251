"""The epoch thesis's models, and the two trivial ones that it lacks."""

from typing import Any, Self

import numpy as np
from scipy.optimize import minimize
from sklearn.base import clone
from sklearn.preprocessing import StandardScaler

from asc_data.baselines.estimators import Classifier, Estimator, Regressor
from asc_data.tasks.epoch_history import COUNTER_NAMES
from asc_data.tasks.metrics import Array

HIGHEST_DIPC = 100


class _Untrained(Estimator):
    def fit(self, X: Any, y: Array) -> Self:
        self.n_features_in_ = X.shape[1]
        return self


class SameDipc(Regressor, _Untrained):
    def predict(self, X: Any) -> Array:
        return np.asarray(X["dipc"])


class OppositeMove(Classifier, _Untrained):
    """A rise after a fall, and no rise otherwise."""

    def predict(self, X: Any) -> Array:
        return (np.asarray(X["move_1"]) < 0).astype(int)


class TrendHistory(Classifier, _Untrained):
    """The majority of the last moves, and the latest on a tie."""

    def __init__(self, moves: int = 5) -> None:
        self.moves = moves

    def predict(self, X: Any) -> Array:
        rose = np.array([np.asarray(X[f"move_{back + 1}"]) > 0 for back in range(self.moves)])
        share = rose.mean(axis=0)
        return np.asarray(np.where(share == 0.5, rose[0], share > 0.5), int)


class TrendOfValue(Classifier):
    """Learns the next DIPC, and predicts a rise where that lies above the latest."""

    def __init__(self, regressor: Any) -> None:
        self.regressor = regressor

    def fit(self, X: Any, y: Array) -> Self:
        self.regressor_ = clone(self.regressor).fit(X, y)
        return self

    def predict(self, X: Any) -> Array:
        return np.asarray(self.regressor_.predict(X) > np.asarray(X["dipc"]), int)


def _counters(X: Any, count: int) -> Array:
    return np.column_stack([np.asarray(X[name]) for name in COUNTER_NAMES[:count]])


def _with_bias(values: Array) -> Array:
    return np.column_stack([values, np.ones(len(values), values.dtype)])


class Polynomial(Regressor):
    """Powers of the first counters, without cross terms.

    With a `rate` it takes steps of gradient descent; without, it solves the normal equation.
    """

    def __init__(
        self,
        degree: int = 2,
        features: int = 4,
        rate: float | None = None,
        steps: int = 50,
        standardised: bool = False,
    ) -> None:
        self.degree = degree
        self.features = features
        self.rate = rate
        self.steps = steps
        self.standardised = standardised

    @np.errstate(over="ignore", invalid="ignore")
    def fit(self, X: Any, y: Array) -> Self:
        self.scaler_ = StandardScaler(with_mean=self.standardised, with_std=self.standardised)
        terms = _with_bias(self.scaler_.fit_transform(self._powers(X)))
        if self.rate is None:
            self.coef_ = np.linalg.lstsq(terms, y)[0]
            return self
        self.coef_ = np.zeros(terms.shape[1])
        for _ in range(self.steps):
            self.coef_ -= self.rate * terms.T @ (terms @ self.coef_ - y) / len(y)
        return self

    def predict(self, X: Any) -> Array:
        # On raw powers the larger rates diverge. That is a result, so it must stay scorable.
        values = _with_bias(self.scaler_.transform(self._powers(X))) @ self.coef_
        return np.asarray(np.nan_to_num(values).clip(0, HIGHEST_DIPC))

    def _powers(self, X: Any) -> Array:
        counters = _counters(X, self.features)
        return np.hstack([counters**power for power in range(1, self.degree + 1)])


def _sigmoid(values: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * values))


class SigmoidNetwork(Classifier):
    """One hidden layer of sigmoids on the first counters, trained on whole batches by L-BFGS.

    Unlike scikit-learn's, it keeps every iteration's weights, so one fit serves a sweep over them.
    """

    def __init__(
        self,
        features: int = 18,
        hidden: int = 20,
        penalty: float = 0.0,
        iterations: int = 1000,
        standardised: bool = True,
        random_state: int = 0,
    ) -> None:
        self.features = features
        self.hidden = hidden
        self.penalty = penalty
        self.iterations = iterations
        self.standardised = standardised
        self.random_state = random_state

    def fit(self, X: Any, y: Array) -> Self:
        self.classes_ = np.array([0, 1])
        self.scaler_ = StandardScaler(with_mean=self.standardised, with_std=self.standardised)
        inputs = _with_bias(self.scaler_.fit_transform(_counters(X, self.features)))
        size = (self.features + 1) * self.hidden + self.hidden + 1
        self.path_ = [np.random.RandomState(self.random_state).uniform(-0.12, 0.12, size)]
        minimize(
            self.cost,
            self.path_[0],
            args=(inputs, y),
            jac=True,
            method="L-BFGS-B",
            callback=self.path_.append,
            options={"maxiter": self.iterations, "ftol": 0, "gtol": 1e-8},
        )
        return self

    def predict(self, X: Any, iterations: int | None = None) -> Array:
        weights = self.path_[: (iterations or self.iterations) + 1][-1]
        inputs = _with_bias(self.scaler_.transform(_counters(X, self.features)))
        return (self._forward(weights, inputs)[1] > 0).astype(int)

    def cost(self, weights: Array, inputs: Array, y: Array) -> tuple[float, Array]:
        """Mean cross-entropy plus the penalty on weights other than biases, and its gradient."""
        hidden, logit = self._forward(weights, inputs)
        penalised = weights.copy()
        first, _, bias = self._layers(penalised)
        first[-1] = bias[:] = 0
        cost = (np.logaddexp(0, logit) - y * logit).sum() + self.penalty / 2 * penalised @ penalised
        error = _sigmoid(logit) - y
        by_first = (inputs.T * error) @ (hidden - hidden**2) * self._layers(weights)[1]
        gradient = np.concatenate([by_first.ravel(), error @ hidden, [error.sum()]])
        return cost / len(y), (gradient + self.penalty * penalised) / len(y)

    def _layers(self, weights: Array) -> tuple[Array, Array, Array]:
        first, second, bias = np.split(weights, [-self.hidden - 1, -1])
        return first.reshape(-1, self.hidden), second, bias

    def _forward(self, weights: Array, inputs: Array) -> tuple[Array, Array]:
        first, second, bias = self._layers(weights)
        hidden = _sigmoid(inputs @ first)
        return hidden, hidden @ second + bias
