"""Turns a task's frame of features into what a model reads. All of it works a row at a time."""

from collections.abc import Sequence
from typing import Any

import polars as pl
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from asc_data.schema.programs import BUILD_FEATURES
from asc_data.schema.views import THESIS_FEATURES

WHOLE_BUILD = tuple(column.name for column in BUILD_FEATURES)


def _select(X: Any, names: Sequence[str]) -> pl.DataFrame:
    frame = pl.DataFrame(X)
    present = set(frame.columns)
    return frame.select(name for name in names if name in present)


def columns(names: Sequence[str]) -> FunctionTransformer:
    """A step that keeps those of `names` that the task's tier has."""
    return FunctionTransformer(_select, kw_args={"names": names})


def on_thesis_features(model: Any) -> Pipeline:
    return make_pipeline(columns(THESIS_FEATURES), StandardScaler(), model)


def local_features(X: Any) -> pl.DataFrame:
    """Drops what is the same all over a build: it names the program, and doesn't carry over."""
    return pl.DataFrame(X).drop(WHOLE_BUILD, strict=False)


def _logs(X: Any) -> pl.DataFrame:
    return local_features(X).select(pl.all().sign() * pl.all().abs().log1p())


def on_logs(model: Any) -> Pipeline:
    """Counts span many powers of ten, and the loss goes roughly as a product of them."""
    return make_pipeline(FunctionTransformer(_logs), StandardScaler(), model)
