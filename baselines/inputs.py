"""Turns a task's frame of features into what a model reads. All of it works a row at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from asc_data.schema.programs import BUILD_FEATURES
from asc_data.schema.views import THESIS_FEATURES
from asc_data.tasks.metrics import Array


def _select(X: Any, names: Sequence[str]) -> pl.DataFrame:
    frame = pl.DataFrame(X)
    present = set(frame.columns)
    return frame.select(name for name in names if name in present)


def columns(names: Sequence[str]) -> FunctionTransformer:
    """A step that keeps those of `names` that the task's tier has."""
    return FunctionTransformer(_select, kw_args={"names": names})


def on_thesis_features(model: Any) -> Pipeline:
    return make_pipeline(columns(THESIS_FEATURES), StandardScaler(), model)


def signed_log(values: Array) -> Array:
    return np.asarray(np.sign(values) * np.log1p(np.abs(values)))


def local_features(X: Any) -> pl.DataFrame:
    """Drops what is the same all over a build: it names the program, and doesn't carry over."""
    return pl.DataFrame(X).drop([column.name for column in BUILD_FEATURES], strict=False)


def _logs(X: Any) -> Array:
    return signed_log(local_features(X).to_numpy()).astype(np.float32)


def on_logs(model: Any) -> Pipeline:
    """Counts span many powers of ten, and the loss goes roughly as a product of them."""
    return make_pipeline(FunctionTransformer(_logs), StandardScaler(), model)
