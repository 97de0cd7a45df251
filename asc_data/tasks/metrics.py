"""Scores, with intervals from resampling families.

Each metric is a formula of sums. So the rows are summed once by family, and a resample is a
weighting of those sums: a million rows cost no more to resample than a hundred.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray

from asc_data.schema.asc import LABELS

Array = NDArray[Any]
Sums = Mapping[str, Array]
Score = dict[str, Any]

RESAMPLES = 1000
LARGE_MOVE = 0.01
TOLERANCES = (3, 5, 10)


@dataclass(frozen=True)
class Scoring:
    answer: Literal["number", "probability", "label"]
    metrics: tuple[str, ...]
    """The first is the headline."""
    terms: Callable[[pl.DataFrame, Array], tuple[pl.Series, Sums]]
    """From rows and their predictions: what is to be summed, and the family of each term."""
    formulas: Callable[[Sums], tuple[Array, ...]]

    def score(self, rows: pl.DataFrame, predicted: Array) -> Score:
        """Each metric with its 95% interval. One that is undefined on these rows is None."""
        with np.errstate(all="ignore"):
            families, terms = self.terms(rows, predicted)
            family = families.rank("dense").to_numpy().astype(np.intp) - 1
            count = families.n_unique()
            weights = _resamples(count)
            sums = {
                name: (weights * np.bincount(family, term, count)).sum(axis=1)
                for name, term in terms.items()
            }
            results = self.formulas(sums)
        score: Score = {}
        for name, values in zip(self.metrics, results, strict=True):
            resampled = values[1:][np.isfinite(values[1:])]
            low, high = (
                np.quantile(resampled, [0.025, 0.975]).tolist() if len(resampled) else (None,) * 2
            )
            estimate = float(values[0]) if np.isfinite(values[0]) else None
            score |= {name: estimate, f"{name}_low": low, f"{name}_high": high}
        return score


def _resamples(families: int) -> Array:
    """How often each family counts: once in the first row, then as drawn with replacement."""
    as_it_is = np.ones((1, families))
    if families < 2:
        return as_it_is
    drawn = np.random.RandomState(0).multinomial(families, as_it_is[0] / families, RESAMPLES)
    return np.vstack([as_it_is, drawn])


def _regression_terms(rows: pl.DataFrame, predicted: Array) -> tuple[pl.Series, Sums]:
    actual = rows["target"].to_numpy().reshape(len(rows), -1)
    error = predicted.reshape(actual.shape) - actual
    shifted = actual - actual[0]  # Keeps the variance of a constant target at exactly 0.
    return rows["family"], {
        "rows": np.ones(len(rows)),
        "squared_error": (error**2).mean(axis=1),
        "absolute_error": np.abs(error).mean(axis=1),
        "square": (shifted**2).mean(axis=1),
        **{f"output_{output}": column for output, column in enumerate(shifted.T)},
    }


def _regression(sums: Sums) -> tuple[Array, ...]:
    means = [total / sums["rows"] for name, total in sums.items() if name.startswith("output_")]
    variance = sums["square"] / sums["rows"] - np.mean(np.square(means), axis=0)
    squared_error = sums["squared_error"] / sums["rows"]
    return 1 - squared_error / variance, squared_error**0.5, sums["absolute_error"] / sums["rows"]


def _value_terms(rows: pl.DataFrame, predicted: Array) -> tuple[pl.Series, Sums]:
    families, terms = _regression_terms(rows, predicted)
    actual = rows["target"].to_numpy()
    error = np.abs(predicted - actual)
    return families, {**terms, **{f"within_{n}": error <= actual * n / 100 for n in TOLERANCES}}


def _value(sums: Sums) -> tuple[Array, ...]:
    return *(sums[f"within_{n}"] / sums["rows"] for n in TOLERANCES), *_regression(sums)


def _trend_terms(rows: pl.DataFrame, predicted: Array) -> tuple[pl.Series, Sums]:
    right = (predicted > 0.5) == rows["target"].to_numpy()
    large = ((rows["value"] - rows["latest"]).abs() > LARGE_MOVE * rows["latest"]).to_numpy()
    terms = {"rows": np.ones(len(rows)), "right": right, "large": large, "both": right & large}
    return rows["family"], terms


def _trend(sums: Sums) -> tuple[Array, ...]:
    return sums["right"] / sums["rows"], sums["both"] / sums["large"]


def _class_terms(rows: pl.DataFrame, predicted: Array) -> tuple[pl.Series, Sums]:
    terms: dict[str, Array] = {}
    for label in LABELS:
        actual, guessed = (rows["target"] == label).to_numpy(), predicted == label
        terms |= {
            f"is {label}": actual,
            f"said {label}": guessed,
            f"both {label}": actual & guessed,
        }
    return rows["family"], terms


def _classes(sums: Sums) -> tuple[Array, ...]:
    actual, guessed, right = (
        np.array([sums[f"{kind} {label}"] for label in LABELS]) for kind in ("is", "said", "both")
    )
    present = actual > 0
    f1 = np.where(present, 2 * right / (actual + guessed), 0)
    return right.sum(axis=0) / actual.sum(axis=0), f1.sum(axis=0) / present.sum(axis=0)


REGRESSION = Scoring("number", ("r2", "rmse", "mae"), _regression_terms, _regression)
VALUE = Scoring(
    "number", (*(f"within_{n}" for n in TOLERANCES), *REGRESSION.metrics), _value_terms, _value
)
TREND = Scoring("probability", ("accuracy", "accuracy_large_moves"), _trend_terms, _trend)
CLASSES = Scoring("label", ("accuracy", "macro_f1"), _class_terms, _classes)
