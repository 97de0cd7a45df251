"""A list of rules that a person can read: the first that fits a row gives its class."""

from typing import Any, NamedTuple, Self

import numpy as np
import polars as pl
from sklearn.tree import DecisionTreeClassifier

from asc_data.baselines.estimators import Classifier
from asc_data.baselines.inputs import local_features
from asc_data.tasks.metrics import Array


class Condition(NamedTuple):
    feature: str
    above: bool
    threshold: float

    def __str__(self) -> str:
        return f"{self.feature} {'>' if self.above else '<='} {self.threshold:g}"


class Rule(NamedTuple):
    conditions: tuple[Condition, ...]
    label: str
    rows: int
    precision: float

    def fits(self, X: pl.DataFrame) -> Array:
        fitting = np.ones(len(X), bool)
        for feature, above, threshold in self.conditions:
            fitting &= (X[feature].to_numpy() > threshold) == above
        return fitting

    def __str__(self) -> str:
        when = f"if {' and '.join(map(str, self.conditions))}" if self.conditions else "otherwise"
        return f"{when}: {self.label}  ({self.precision:.0%} of {self.rows:,} training rows)"


class RuleList(Classifier):
    """Each rule is the purest leaf of a shallow tree on the rows that no earlier rule took."""

    def __init__(self, rules: int = 7, conditions: int = 2, least_share: float = 0.06) -> None:
        self.rules = rules
        self.conditions = conditions
        self.least_share = least_share

    def fit(self, X: Any, y: Array) -> Self:
        left = local_features(X)
        self.classes_ = np.unique(y)
        self.rules_: list[Rule] = []
        tree = DecisionTreeClassifier(
            max_depth=self.conditions,
            min_samples_leaf=max(1, round(self.least_share * len(y))),
            random_state=0,
        )
        while len(self.rules_) < self.rules:
            leaves = _leaves(tree.fit(left.to_numpy(), y).tree_, left.columns)
            rule = max((_rule(path, left, y) for path in leaves), key=lambda rule: rule.precision)
            rest = ~rule.fits(left)
            if not rest.any():
                break
            self.rules_.append(rule)
            left, y = left.filter(rest), y[rest]
        self.rules_.append(_rule((), left, y))
        return self

    def predict(self, X: Any) -> Array:
        frame = pl.DataFrame(X)
        fits = [rule.fits(frame) for rule in self.rules_]
        return np.array([self.rules_[first].label for first in np.argmax(fits, axis=0)])


def _leaves(tree: Any, names: list[str], node: int = 0) -> list[tuple[Condition, ...]]:
    if tree.children_left[node] < 0:
        return [()]
    threshold = float(f"{tree.threshold[node]:.3g}")  # The rule that is printed is the one applied.
    return [
        (Condition(names[tree.feature[node]], above, threshold), *below)
        for above, child in ((False, tree.children_left[node]), (True, tree.children_right[node]))
        for below in _leaves(tree, names, child)
    ]


def _rule(conditions: tuple[Condition, ...], X: pl.DataFrame, y: Array) -> Rule:
    nothing = Rule(conditions, "", 0, 0.0)
    labels, counts = np.unique(y[nothing.fits(X)], return_counts=True)
    if not len(labels):
        return nothing
    return Rule(conditions, labels[counts.argmax()], counts.sum(), counts.max() / counts.sum())
