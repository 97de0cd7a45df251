"""A Gaussian process that copes with any number of rows."""

from typing import Self

import numpy as np
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import Ridge

from asc_data.baselines.estimators import Regressor
from asc_data.tasks.metrics import Array


class GaussianProcess(Regressor):
    """The posterior mean under a squared-exponential kernel, by Nyström's approximation.

    It is exact up to `inducing` rows, and linear in the rows beyond. A row's noise variance is
    `noise + noise_slope × y`; the defaults are the ASC thesis's. Features must be standardised.
    """

    def __init__(
        self,
        noise: float = 20.0,
        noise_slope: float = 1.0,
        inducing: int = 500,
        random_state: int = 0,
    ) -> None:
        self.noise = noise
        self.noise_slope = noise_slope
        self.inducing = inducing
        self.random_state = random_state

    def fit(self, X: Array, y: Array) -> Self:
        rows, features = X.shape
        # Two rows typically lie 2 × features apart, squared: that is the kernel's length.
        self.basis_ = Nystroem(
            gamma=1 / (2 * features),
            n_components=min(self.inducing, rows),
            random_state=self.random_state,
        )
        self.mean_ = y.mean()
        signal_to_noise = max(y.var(), 1e-12) / (self.noise + self.noise_slope * y)
        self.weights_ = Ridge(alpha=1, fit_intercept=False).fit(
            self.basis_.fit_transform(np.asarray(X, float)), y - self.mean_, signal_to_noise
        )
        return self

    def predict(self, X: Array) -> Array:
        basis = self.basis_.transform(np.asarray(X, float))
        return np.asarray(self.mean_ + self.weights_.predict(basis))
