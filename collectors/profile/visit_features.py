"""Sums up the samples taken at visits into each traced IP's features."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from asc_data.collectors.frames import by_window, frame_of, statistics
from asc_data.collectors.profile.visits import RUNNING_TOTALS

_MEANS = ("registers", "vectors", "floats", "multiplies", "scrambles", "loads", "stores")
_AT_RUN_END = ("footprint", "stack_bytes", "float_bytes", "registers_ever", "vectors_ever")


def visit_features(runs: list[NDArray[np.void]]) -> pl.DataFrame:
    """A row for each watch, from each run's samples."""
    samples = np.concatenate([run[np.lexsort((run["window"], run["watch"]))] for run in runs])
    is_last = pl.col("round") >= pl.col("round").shift(-1, fill_value=0)
    features = (
        frame_of(samples)
        .lazy()
        .with_columns(pl.col(RUNNING_TOTALS).diff(), grew=pl.col("footprint").diff() > 0)
        .with_columns(
            pl.when(is_last).then(pl.col("round", *_AT_RUN_END)).name.prefix("last_"),
            changed=pl.when(pl.col("round") > 2).then(pl.col("time").diff() != 0),
            gap="time",
        )
        .filter(pl.col("round") > 1)
        .group_by("watch", "window")
        .agg(
            *statistics("gap"),
            *statistics("written"),
            pl.col(_MEANS).mean(),
            *(pl.col(f"last_{name}").mean().alias(name) for name in _AT_RUN_END),
            runs=pl.col("last_round").count(),
            rounds=pl.col("last_round").mean(),
            footprint_mean=pl.col("footprint").mean(),
            footprint_max=pl.col("footprint").max(),
            growth_share=pl.col("grew").mean(),
            path_changes=pl.col("changed").mean(),
        )
        .collect()
    )
    return by_window(features, "visit_", "stride_")
