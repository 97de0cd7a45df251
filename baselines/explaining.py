"""What a fitted baseline has learned, for those that a person can read."""

from typing import Any

from sklearn.linear_model import Ridge
from sklearn.pipeline import Pipeline

from asc_data.baselines.rules import RuleList
from asc_data.schema.errors import AscDataError


def ridge_weights(pipeline: Pipeline, count: int = 20) -> dict[str, float]:
    """The largest weights, each per standard deviation of its feature."""
    weights = zip(
        pipeline["standardscaler"].feature_names_in_, pipeline[-1].coef_.tolist(), strict=True
    )
    return dict(sorted(weights, key=lambda pair: -round(abs(pair[1]), 9))[:count])


def explain(estimator: Any) -> str:
    if isinstance(estimator, RuleList):
        return "\n".join(map(str, estimator.rules_))
    if isinstance(estimator, Pipeline) and isinstance(estimator[-1], Ridge):
        weights = ridge_weights(estimator)
        return "\n".join(f"{weight:+12.4g}  {name}" for name, weight in weights.items())
    raise AscDataError("--explain is for the models ridge, thesis-ridge and rules.")
