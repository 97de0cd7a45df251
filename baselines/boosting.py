"""Gradient-boosted trees: the strongest models here."""

from hashlib import sha256
from typing import Any, ClassVar, Self

import lightgbm
import numpy as np
import polars as pl

from asc_data.baselines.estimators import Classifier, Estimator, Regressor
from asc_data.baselines.inputs import local_features
from asc_data.tasks.asc_examples import HISTORY
from asc_data.tasks.metrics import Array

# One thread and a fixed way to build histograms make a seed fix the trees.
REPEATABLE: dict[str, Any] = {
    "n_jobs": 1,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}


class _Boosting(Estimator):
    settings: ClassVar[dict[str, Any]]

    def __init__(self, trees: int = 300, random_state: int = 0) -> None:
        self.trees = trees
        self.random_state = random_state

    def _grow(self, inputs: Array, y: Array) -> lightgbm.Booster:
        settings = REPEATABLE | {"max_bin": 63, "seed": self.random_state} | self.settings
        return lightgbm.train(settings, lightgbm.Dataset(inputs, y), self.trees)


def _predict(booster: lightgbm.Booster, inputs: Array) -> Array:
    return np.asarray(booster.predict(inputs, num_threads=1))


class IpBoosting(Regressor, _Boosting):
    settings: ClassVar = {
        "learning_rate": 0.05,
        "min_data_in_leaf": 50,
        "feature_fraction": 0.5,
        "extra_trees": True,
    }

    def fit(self, X: Any, y: Array) -> Self:
        self.booster_ = self._grow(local_features(X).to_numpy(), y)
        return self

    def predict(self, X: Any) -> Array:
        return _predict(self.booster_, local_features(X).to_numpy())

    def fingerprint(self, X: Any, y: Array) -> str:
        """Stands for everything that decides what `fit` would learn."""
        digest = sha256(repr((lightgbm.__version__, self.settings, self.get_params())).encode())
        digest.update(local_features(X).to_numpy().tobytes() + y.tobytes())
        return digest.hexdigest()[:32]


class RoundBoosting(Regressor, _Boosting):
    """Sees only the round's counters and the states' history, which carry over to new programs."""

    settings: ClassVar = {
        "learning_rate": 0.05,
        "num_leaves": 12,
        "feature_fraction": 0.5,
        "extra_trees": True,
    }
    COUNTERS = ("overall_round", "input_number", "run_number", "rounds_allowed", "round", "hamming")

    def fit(self, X: Any, y: Array) -> Self:
        self.booster_ = self._grow(self._inputs(X), y)
        return self

    def predict(self, X: Any) -> Array:
        return _predict(self.booster_, self._inputs(X))

    def _inputs(self, X: Any) -> Array:
        return pl.DataFrame(X).select(*self.COUNTERS, *HISTORY).to_numpy()


class PerBitBoosting(RoundBoosting):
    """Learns the loss per excited bit, as trees can't reach past the largest state they saw."""

    def fit(self, X: Any, y: Array) -> Self:
        return super().fit(X, y / _bits(X))

    def predict(self, X: Any) -> Array:
        return np.asarray(super().predict(X) * _bits(X))

    def _inputs(self, X: Any) -> Array:
        sizes = pl.DataFrame(X).select("hamming", *HISTORY).to_numpy()
        return np.hstack([super()._inputs(X), sizes / _bits(X)[:, None]])


def _bits(X: Any) -> Array:
    return np.asarray(X["excited_run_share"] + 1)


def _usual_move(X: Any) -> Array:
    return np.asarray(X["move_size_16"] + 1e-4)


def _in_usual_moves(X: Any) -> Array:
    """Measures moves by the trace's recent ones, so that calm and wild programs teach alike."""
    moves = pl.col(r"^(move_\d+|above_.*|move_size_(4|64)|like_.*_(move|step)_\d+)$")
    return pl.DataFrame(X).with_columns(moves / pl.Series(_usual_move(X))).to_numpy()


class TrendBoosting(Classifier, _Boosting):
    settings: ClassVar = {
        "objective": "binary",
        "learning_rate": 0.05,
        "feature_fraction": 0.3,
        "extra_trees": True,
    }

    def fit(self, X: Any, y: Array) -> Self:
        self.classes_ = np.array([0, 1])
        self.booster_ = self._grow(_in_usual_moves(X), y)
        return self

    def predict(self, X: Any) -> Array:
        return (_predict(self.booster_, _in_usual_moves(X)) > 0.5).astype(int)


class ValueBoosting(Regressor, _Boosting):
    """Learns the next move, not the level, which differs from program to program."""

    settings: ClassVar = {
        "objective": "huber",
        "alpha": 0.3,
        "learning_rate": 0.15,
        "feature_fraction": 0.3,
    }

    def fit(self, X: Any, y: Array) -> Self:
        move = np.log((y + 1e-3) / (np.asarray(X["dipc"]) + 1e-3))
        self.booster_ = self._grow(_in_usual_moves(X), move / _usual_move(X))
        return self

    def predict(self, X: Any) -> Array:
        move = _predict(self.booster_, _in_usual_moves(X)) * _usual_move(X)
        return np.asarray(np.asarray(X["dipc"]) * np.exp(move))
