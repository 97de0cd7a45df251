"""A task's rows, before a protocol divides them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import polars as pl

from asc_data.schema.errors import AscDataError
from asc_data.store import Store

HELD_OUT_SPLITS = ("validation", "test", "test_real")
DEVELOPMENT_SPLITS = ("train", "validation")
IN_STANDARD_SPLITS = "split in ('train', 'validation', 'test', 'test_real')"


class NoExamplesError(AscDataError):
    """The store holds no rows for a task."""


@dataclass(frozen=True)
class Examples:
    keys: tuple[str, ...]
    rows: pl.DataFrame
    """In key order: the keys, program, family, split, fold, target, and what the metrics need.

    `value` is the quantity behind a target that is a class.
    """
    feature_names: tuple[str, ...]
    load_features: Callable[[], pl.DataFrame]
    """Gives a row for each of `rows`. Scoring needs no features, so they are read on demand."""


def query(store: Store, text: str) -> pl.DataFrame:
    rows: pl.DataFrame = store.sql(text).pl()
    return rows


def query_examples(
    store: Store, source: str, keys: tuple[str, ...], columns: str, features: Sequence[str]
) -> Examples:
    """Make examples of the query `source`. `columns` selects the target and what goes with it."""

    def read(selected: str) -> pl.DataFrame:
        return query(store, f"select {selected} from ({source}) order by {', '.join(keys)}")

    return Examples(
        keys,
        read(f"{', '.join(keys)}, coalesce(family, program) as family, split, fold, {columns}"),
        tuple(features),
        lambda: read(", ".join(features)),
    )
