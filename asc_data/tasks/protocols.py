"""Ways to divide a task's rows into those trained on and those scored."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from asc_data.schema.asc import label_of
from asc_data.tasks.asc_examples import IP_KEYS
from asc_data.tasks.examples import HELD_OUT_SPLITS

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Trial:
    """One fit of a model: the rows that it learns from, and by split the rows that it predicts."""

    train: Mask
    scored: dict[str, Mask]


@dataclass(frozen=True)
class Protocol:
    summary: str
    program_on_both_sides: bool
    trials: Callable[[pl.DataFrame], Iterator[Trial]]


def _where(rows: pl.DataFrame, condition: pl.Expr) -> Mask:
    return rows.select(condition.fill_null(False)).to_series().to_numpy()


def _open(rows: pl.DataFrame) -> Mask:
    """The rows outside the test splits, which only the standard protocol may touch."""
    return _where(rows, ~pl.col("split").is_in(["test", "test_real"]))


def _standard(rows: pl.DataFrame) -> Iterator[Trial]:
    yield Trial(
        _where(rows, pl.col("split") == "train"),
        {split: _where(rows, pl.col("split") == split) for split in HELD_OUT_SPLITS},
    )


def _cross_validation(rows: pl.DataFrame, folds: pl.Series) -> Iterator[Trial]:
    usable = _open(rows) & folds.is_not_null().to_numpy()
    for fold in folds.filter(usable).unique().sort():
        inside = folds.eq_missing(fold).to_numpy()
        yield Trial(usable & ~inside, {"cv": usable & inside})


def _random_folds(rows: pl.DataFrame) -> Iterator[Trial]:
    # RandomState's stream, unlike Generator's, is the same in every release of NumPy.
    return _cross_validation(rows, pl.Series(np.random.RandomState(0).permutation(len(rows)) % 10))


def _between(rows: pl.DataFrame, start: float, end: float) -> Mask:
    """The rows from the share `start` of their trace up to the share `end`."""
    place = (pl.int_range(pl.len()) / pl.len()).over("trace")
    return _open(rows) & _where(rows, place.is_between(start, end, closed="left"))


def _later_epochs(rows: pl.DataFrame) -> Iterator[Trial]:
    scored = {"validation": _between(rows, 0.6, 0.8), "test": _between(rows, 0.8, 1)}
    yield Trial(_between(rows, 0, 0.6), scored)


def _first_fifth(rows: pl.DataFrame) -> Iterator[Trial]:
    yield Trial(_between(rows, 0.2, 1), {"first_20": _between(rows, 0, 0.2)})


def _last_fifth(rows: pl.DataFrame) -> Iterator[Trial]:
    yield Trial(_between(rows, 0, 0.8), {"last_20": _between(rows, 0.8, 1)})


def _one_ip(rows: pl.DataFrame) -> Iterator[Trial]:
    """For the good, the bad and the super bad IP of median loss, the thesis's three trainings."""
    usable = _open(rows)
    is_curve = rows["target"].dtype == pl.Array
    loss = pl.col("target").arr.mean() if is_curve else pl.col("target")
    ips = (
        rows.filter(usable)
        .group_by(IP_KEYS)
        .agg(loss=loss.mean().round(6))
        .filter(pl.len().over("program") > 1)
        .sort("loss", *IP_KEYS)
        .to_dicts()
    )
    for label in ("good", "bad", "super_bad"):
        if not (alike := [ip for ip in ips if label_of(ip["loss"]) == label]):
            continue
        chosen = alike[len(alike) // 2]
        itself = _where(rows, pl.all_horizontal(pl.col(key) == chosen[key] for key in IP_KEYS))
        its_program = _where(rows, pl.col("program") == chosen["program"])
        trainings = {
            "everything": usable,
            "own_program": its_program,
            "other_programs": ~its_program,
        }
        for name, train in trainings.items():
            yield Trial(usable & train & ~itself, {f"{label}/{name}": itself})


PROTOCOLS = {
    "standard": Protocol("Train on train; score validation, test and test_real.", False, _standard),
    "family-cv": Protocol(
        "Five fixed folds of the families in train and validation.",
        False,
        lambda rows: _cross_validation(rows, rows["fold"]),
    ),
    "leave-one-program-out": Protocol(
        "Each program in turn is scored by a model trained on the others.",
        False,
        lambda rows: _cross_validation(rows, rows["program"]),
    ),
    "random-10-fold": Protocol("Ten folds of random rows.", True, _random_folds),
    "one-ip": Protocol(
        "One IP of each label, trained on everything else, its own program, or other programs.",
        True,
        _one_ip,
    ),
    "later-epochs": Protocol(
        "Train on each trace's first 60%; the next 20% is validation and the last 20% test.",
        True,
        _later_epochs,
    ),
    "first-20": Protocol("Score each trace's first 20%; train on the rest.", True, _first_fifth),
    "last-20": Protocol("Score each trace's last 20%; train on the rest.", True, _last_fifth),
}
