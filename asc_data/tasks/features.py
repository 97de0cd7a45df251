"""Looks features up for a frame of keys."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from asc_data.schema import TABLES
from asc_data.schema.errors import AscDataError
from asc_data.schema.model import Table
from asc_data.store import Store
from asc_data.tasks.choices import chosen
from asc_data.tasks.keys import typed_key

KNOWN_ONLY_AT_THE_END = {("traces", "epochs"), ("traces", "truncated")}


@dataclass(frozen=True)
class Reference:
    text: str
    table: Table
    column: str
    lag: int
    """How many epochs before the key's epoch to read. 0 outside `epochs`."""

    @property
    def short_name(self) -> str:
        return self.text.partition(":")[2]


def features(store: Store, keys: Any, names: Sequence[str]) -> pl.DataFrame:
    """Return `keys`, in their order, with a column for each name of the form "table:column".

    `keys` is anything that Polars makes a frame of. A key that the store lacks gives null.
    Epochs are point-in-time: the key names the epoch to be predicted, "epochs:dipc" reads the
    one before it, and "epochs:dipc@3" the third before it.
    """
    frame = pl.DataFrame(keys)
    references = [_reference(name) for name in ([names] if isinstance(names, str) else names)]
    uses = Counter([*frame.columns, *(reference.short_name for reference in references)])
    batches: dict[tuple[str, int], list[str]] = {}
    for reference in references:
        if "epoch" in frame and (reference.table.name, reference.column) in KNOWN_ONLY_AT_THE_END:
            raise AscDataError(f"{reference.text} is not known until the trace has ended.")
        batches.setdefault((reference.table.name, reference.lag), []).append(reference.column)
    found = {
        (table, lag): _look_up(store, frame, TABLES[table], columns, lag)
        for (table, lag), columns in batches.items()
    }
    return frame.with_columns(
        found[reference.table.name, reference.lag][reference.column].alias(
            reference.short_name if uses[reference.short_name] == 1 else reference.text
        )
        for reference in {reference.text: reference for reference in references}.values()
    )


def _reference(text: str) -> Reference:
    table_name, colon, rest = text.partition(":")
    if not colon:
        raise AscDataError(f'Name the feature {text!r} as "table:column", like "ips:executions".')
    table = TABLES[chosen(table_name, TABLES, "table", "The store")]
    column, at, lag = rest.partition("@")
    role = table.by_name[chosen(column, table.by_name, "column", table.name)].role
    if role in ("target", "key"):
        raise AscDataError(f"{text} is a {role}, not a feature. Read it with store.sql().")
    if at and not (table.name == "epochs" and lag.isdecimal() and int(lag) >= 1):
        raise AscDataError(f"{text}: @N applies to epochs only, and counts back from 1.")
    return Reference(text, table, column, int(lag or 1) if table.name == "epochs" else 0)


def _look_up(
    store: Store, frame: pl.DataFrame, table: Table, columns: list[str], lag: int
) -> pl.DataFrame:
    if absent := [name for name in table.key if name not in frame]:
        raise AscDataError(
            f"Features of {table.name} need the keys {', '.join(table.key)}. "
            f"The frame lacks {', '.join(absent)}."
        )
    keys = pl.DataFrame(
        typed_key(frame[name], table.by_name[name].type, "The keys") for name in table.key
    )
    if lag:
        keys = keys.with_columns(pl.col("epoch") - lag)
    selected = ", ".join(f'"{name}"' for name in dict.fromkeys([*table.key, *columns]))
    stored = store.sql(
        f"select {selected} from {table.name} "
        f"where {table.belongs_to} in (select unnest(?::varchar[]))",
        [keys[table.belongs_to].unique().to_list()],
    ).pl()
    return keys.join(stored, on=table.key, how="left", maintain_order="left")
