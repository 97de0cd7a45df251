"""Scores an ordering of each build's IPs. The lowest prediction is the IP to choose."""

import numpy as np
import polars as pl

from asc_data.tasks.metrics import Array, Scoring, Sums

WORTHWHILE_WORK = 1000
"""Instructions between visits below which speculation can't repay its cost."""

MEASURES = ("kendall_tau", "top1_regret", "top5_regret")
FIELDS = ("", "worthwhile_")


def kendall_tau(actual: Array, predicted: Array) -> float:
    """Kendall's τ-b. Predictions that are all equal order nothing, and score 0."""
    from scipy.stats import kendalltau

    return float(kendalltau(actual, predicted).statistic) if np.ptp(predicted) else 0.0


def regret(actual: Array, predicted: Array, picks: int) -> float:
    """How far the best of the first `picks` lies above the best of all; ties are drawn by lot."""
    if len(actual) <= picks:
        return 0.0
    last = np.sort(predicted)[picks - 1]
    certain = actual[predicted < last]
    tied = np.sort(np.minimum(actual[predicted == last], certain.min(initial=np.inf)))
    # The chance that the draws pass over the best of the tied, over the best two, and so on.
    left = np.arange(len(tied), 0, -1)
    passed_over = np.cumprod(np.maximum(left - (picks - len(certain)), 0) / left)
    return float(tied[0] + (passed_over[:-1] * np.diff(tied)).sum() - actual.min())


def _measures(build: pl.DataFrame) -> tuple[float, ...]:
    """Whether the build counts (it has something to order), then each of the measures."""
    if build["target"].n_unique() < 2:
        return (0.0,) * (1 + len(MEASURES))
    actual, predicted = build["target"].to_numpy(), build["predicted"].to_numpy()
    return 1.0, kendall_tau(actual, predicted), *(regret(actual, predicted, n) for n in (1, 5))


def _terms(rows: pl.DataFrame, predicted: Array) -> tuple[pl.Series, Sums]:
    builds = rows.with_columns(predicted=predicted).partition_by("program", "build")
    worthwhile = pl.col("work") >= WORTHWHILE_WORK
    terms = np.array([_measures(build) + _measures(build.filter(worthwhile)) for build in builds])
    names = [field + name for field in FIELDS for name in ("builds", *MEASURES)]
    families = pl.Series([build["family"][0] for build in builds])
    return families, dict(zip(names, terms.T, strict=True))


def _means(sums: Sums) -> tuple[Array, ...]:
    return tuple(
        sums[field + name] / sums[f"{field}builds"] for field in FIELDS for name in MEASURES
    )


RANKING = Scoring(
    "number", tuple(field + name for field in FIELDS for name in MEASURES), _terms, _means
)
