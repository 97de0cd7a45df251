"""What is known of a trace just before each of its epochs.

Every formula here is written for "after epoch t" and looks only backwards. One shift at the end
then hands it to epoch t + 1, so no feature can see the epoch that it describes.
"""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from asc_data.schema.epochs import COUNTERS

Floats = NDArray[np.float64]

COUNTER_NAMES = tuple(column.name for column in COUNTERS)
MOVES = 32
WINDOWS = (4, 16, 64)
LOOK_BACK = 1024
GRID = 2**14
NEIGHBOURS = (1, 4, 16)
# How two moments of a trace are compared: by which counters, and over how many epochs.
LIKENESSES = {
    "dipc2": (("dipc",), 2),
    "dipc8": (("dipc",), 8),
    "all1": (COUNTER_NAMES, 1),
    "all3": (COUNTER_NAMES, 3),
    "all12": (COUNTER_NAMES, 12),
}

_LOG_DIPC = (pl.col("dipc") + 1e-3).log()
_MOVE = _LOG_DIPC.diff()
_RECENT = {
    **{name: pl.col(name) for name in COUNTER_NAMES},
    **{f"{name}_change": pl.col(name).diff() for name in COUNTER_NAMES},
    **{f"move_{back + 1}": _MOVE.shift(back) for back in range(MOVES)},
    **{f"above_mean_{n}": _LOG_DIPC - _LOG_DIPC.rolling_mean(n, min_samples=1) for n in WINDOWS},
    **{
        f"above_median_{n}": _LOG_DIPC - _LOG_DIPC.rolling_median(n, min_samples=1) for n in WINDOWS
    },
    **{f"move_size_{n}": _MOVE.abs().rolling_mean(n, min_samples=1) for n in WINDOWS},
}
_PRECEDENTS = tuple(
    f"like_{likeness}_{statistic}"
    for likeness in LIKENESSES
    for statistic in (
        "distance",
        *(f"{what}_{count}" for count in NEIGHBOURS for what in ("move", "step", "above")),
    )
)
FEATURE_NAMES = (*_RECENT, *_PRECEDENTS)


def history(epochs: pl.DataFrame) -> pl.DataFrame:
    """Give each epoch of one trace its features. The first epoch's are null."""
    counters = epochs.select(pl.col(COUNTER_NAMES).fill_null(0))
    log_dipc = counters.select(_LOG_DIPC).to_series().to_numpy()
    precedents = [
        _precedents(_moments(counters.select(names), span), log_dipc)
        for names, span in LIKENESSES.values()
    ]
    derived = pl.DataFrame(np.hstack(precedents), _PRECEDENTS, orient="row")
    return epochs.select(**_RECENT).hstack(derived).shift()


def _moments(counters: pl.DataFrame, span: int) -> Floats:
    """Describe each epoch by its last `span` epochs, so that distances are relative changes."""
    levels = np.log(counters.to_numpy() + 0.02)
    padded = np.pad(levels, ((span - 1, 0), (0, 0)), mode="edge")
    weighted = [
        padded[span - 1 - back : len(padded) - back] / (1 + back) ** 0.5 for back in range(span)
    ]
    # On a grid of whole numbers, distances are exact in any order of summation.
    return np.asarray(np.round(np.hstack(weighted) * GRID))


def _precedents(moments: Floats, log_dipc: Floats) -> Floats:
    """For each epoch, what followed the most similar earlier epochs of its trace."""
    norms = (moments**2).sum(axis=1)
    blocks = []
    for start in range(0, len(moments), 256):
        now = np.arange(start, min(start + 256, len(moments)))
        # Latest first, which is how ties are broken.
        earlier = np.arange(now[-1], max(start - LOOK_BACK, 0) - 1, -1)
        distance = norms[now, None] + norms[earlier] - 2 * moments[now] @ moments[earlier].T
        distance[earlier >= now[:, None]] = np.inf
        blocks.append(_what_followed(distance, now, earlier, log_dipc))
    return np.vstack(blocks)


def _what_followed(
    distance: Floats, now: NDArray[np.int64], earlier: NDArray[np.int64], log_dipc: Floats
) -> Floats:
    # Each distance carries its column in its low bits, so a partial sort has no ties to break.
    width = distance.shape[1]
    tagged = np.minimum(distance, 2.0**50).astype(np.int64) * width + np.arange(width)
    kept = min(max(NEIGHBOURS), width)
    nearest = np.sort(np.partition(tagged, kept - 1)[:, :kept]) % width
    distance = np.take_along_axis(distance, nearest, axis=1)
    exists = np.isfinite(distance)
    then = np.where(exists, earlier[nearest], 0)
    following = log_dipc[then + exists]
    move, step = following - log_dipc[then], following - log_dipc[now, None]
    columns = [np.sqrt(np.where(exists[:, 0], distance[:, 0], 0)) / GRID]
    for count in NEIGHBOURS:
        used = exists[:, :count]
        weights = used / np.maximum(used.sum(axis=1, keepdims=True), 1)
        columns += [(weights * what[:, :count]).sum(axis=1) for what in (move, step, np.sign(step))]
    return np.column_stack(columns)
