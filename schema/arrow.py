"""Arrow tables that fit the declarations."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from asc_data.schema import TABLES
from asc_data.schema.errors import SchemaError
from asc_data.schema.model import Column

_arrow_type = cache(pa.type_for_alias)


@cache
def arrow_schema(table: str) -> pa.Schema:
    return pa.schema((column.name, _arrow_type(column.type)) for column in TABLES[table].columns)


def conform(table: str, rows: pa.Table | Mapping[str, Any]) -> pa.Table:
    """Return `rows` validated, in the declared order and types, with absent columns as null."""
    if table not in TABLES:
        raise SchemaError(f"There is no table {table!r}. The tables are {', '.join(TABLES)}.")
    declared = TABLES[table]
    given = rows if isinstance(rows, pa.Table) else pa.table(dict(rows))
    present = dict(zip(given.column_names, given.columns, strict=True))
    if len(present) < given.num_columns:
        raise SchemaError(f"The rows for {table} have two columns of one name.")
    if unknown := present.keys() - declared.by_name.keys():
        raise SchemaError(f"{table} has no column {', '.join(sorted(unknown))}.")
    absent = pa.chunked_array([pa.nulls(len(given))])
    columns = {
        column.name: _checked(f"{table}.{column.name}", column, present.get(column.name, absent))
        for column in declared.columns
    }
    floats = {c.name: columns[c.name] for c in declared.columns if c.type == "float64"}
    if not _are_finite(*floats.values()):
        name = next(name for name, values in floats.items() if not _are_finite(values))
        raise SchemaError(f"{table}.{name} holds NaN or infinity. An unknown value is null.")
    keys = pa.table({name: columns[name] for name in declared.key})
    if len(keys.group_by(declared.key, use_threads=False).aggregate([])) < len(keys):
        raise SchemaError(f"{table} has rows that share a key ({', '.join(declared.key)}).")
    return pa.table(list(columns.values()), schema=arrow_schema(table))


def _checked(where: str, column: Column, values: pa.ChunkedArray) -> pa.ChunkedArray:
    if values.type != (declared := _arrow_type(column.type)):
        try:
            values = values.cast(declared)
        except pa.ArrowException as error:
            raise SchemaError(f"{where} must be {column.type}: {error}") from error
    if column.role == "key" and values.null_count:
        raise SchemaError(f"{where} is a key and can't be null.")
    if column.choices and (odd := {*values.unique().to_pylist()} - {*column.choices, None}):
        raise SchemaError(f"{where} is {min(odd)!r}, not one of {', '.join(column.choices)}.")
    return values


def _are_finite(*columns: pa.ChunkedArray) -> bool:
    """In one call, as a wide table has hundreds of short columns."""
    joined = pa.chunked_array(
        [chunk for column in columns for chunk in column.chunks], pa.float64()
    )
    return pc.all(pc.is_finite(joined)).as_py() is not False
