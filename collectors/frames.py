"""Small pieces shared by the collectors that sum up rounds with polars."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from asc_data.collectors.protocol import EVERY_VISIT, STRIDED


def frame_of(records: NDArray[np.void]) -> pl.DataFrame:
    return pl.DataFrame({name: records[name] for name in records.dtype.names or ()})


def statistics(name: str) -> list[pl.Expr]:
    column = pl.col(name)
    return [
        column.mean().alias(f"{name}_mean"),
        column.median().alias(f"{name}_median"),
        column.max().alias(f"{name}_max"),
        column.std(ddof=0).alias(f"{name}_spread"),
    ]


def by_window(features: pl.DataFrame, every_visit: str, strided: str) -> pl.DataFrame:
    """Put a watch's two windows side by side, their columns under the given prefixes."""
    names = [name for name in features.columns if name not in ("watch", "window")]
    first, second = (
        features.filter(window=window).drop("window").rename({n: prefix + n for n in names})
        for window, prefix in ((EVERY_VISIT, every_visit), (STRIDED, strided))
    )
    return first.join(second, on="watch", how="full", coalesce=True)
