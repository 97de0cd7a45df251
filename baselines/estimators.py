"""scikit-learn's base classes, which come without type annotations."""

from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin


class Estimator(BaseEstimator):  # type: ignore[misc]
    pass


class Regressor(RegressorMixin, Estimator):  # type: ignore[misc]
    pass


class Classifier(ClassifierMixin, Estimator):  # type: ignore[misc]
    pass
