"""The rows of the DIPC tasks: an epoch, described by the epochs before it."""

from dataclasses import replace

import polars as pl

from asc_data.schema.model import Tier
from asc_data.store import Store
from asc_data.tasks.epoch_history import COUNTER_NAMES, FEATURE_NAMES, history
from asc_data.tasks.examples import IN_STANDARD_SPLITS, Examples, query


def value_examples(store: Store, tier: Tier, data: str) -> Examples:
    traces = IN_STANDARD_SPLITS if data == "corpus" else "split in ('user', 'imported')"

    def read(columns: str) -> pl.DataFrame:
        source = f"epochs join traces using (trace) where {traces} and dipc is not null"
        return query(store, f"select trace, epoch, {columns} from {source} order by trace, epoch")

    def load_features() -> pl.DataFrame:
        each_trace = read(", ".join(COUNTER_NAMES)).partition_by("trace", maintain_order=True)
        return pl.concat(history(epochs) for epochs in each_trace).filter(is_asked)

    epochs = read("coalesce(program, trace) as program, split, dipc as target")
    # The first epoch has no past. The last may be cut short by the program's end.
    is_asked = (
        epochs["trace"].is_first_distinct().not_() & epochs["trace"].is_last_distinct().not_()
    )
    rows = epochs.with_columns(family="program", value="target", latest=pl.col("target").shift())
    return Examples(("trace", "epoch"), rows.filter(is_asked), FEATURE_NAMES, load_features)


def trend_examples(store: Store, tier: Tier, data: str) -> Examples:
    examples = value_examples(store, tier, data)
    rises = (pl.col("value") > pl.col("latest")).cast(pl.Int64)
    return replace(examples, rows=examples.rows.with_columns(target=rises))
