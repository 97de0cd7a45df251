"""Models that pose one problem as another."""

from typing import Any, Self

import numpy as np
from sklearn.base import clone
from sklearn.decomposition import PCA

from asc_data.baselines.estimators import Classifier, Regressor
from asc_data.schema.asc import LABELS, label_of
from asc_data.tasks.metrics import Array

TOO_LARGE_FROM = 200_000  # Some traced losses are larger; this has the best macro F1 in family-cv.


class LabelOfLoss(Classifier):
    """Learns log(1 + loss) and applies the labels' thresholds to its predictions."""

    def __init__(self, regressor: Any) -> None:
        self.regressor = regressor

    def fit(self, X: Any, y: Array) -> Self:
        self.classes_ = np.array(LABELS)
        self.regressor_ = clone(self.regressor).fit(X, y)
        return self

    def predict(self, X: Any) -> Array:
        losses = np.expm1(self.regressor_.predict(X))
        return np.array(
            ["too_large" if loss > TOO_LARGE_FROM else label_of(loss) for loss in losses]
        )


class CurveByShapes(Regressor):
    """Learns a curve's level with one model, and its main departures from that with another."""

    def __init__(self, level: Any, shape: Any, shapes: int = 2) -> None:
        self.level = level
        self.shape = shape
        self.shapes = shapes

    def fit(self, X: Any, y: Array) -> Self:
        self.basis_ = PCA(1 + self.shapes, svd_solver="full")
        amounts = self.basis_.fit_transform(y).T
        models = [self.level, *[self.shape] * self.shapes]
        self.models_ = [clone(model).fit(X, y) for model, y in zip(models, amounts, strict=True)]
        return self

    def predict(self, X: Any) -> Array:
        amounts = np.column_stack([model.predict(X) for model in self.models_])
        return np.asarray(self.basis_.inverse_transform(amounts))
