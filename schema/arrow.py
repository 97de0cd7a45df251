"""Arrow tables that fit the declarations."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from asc_data.schema import TABLES
from asc_data.schema.errors import SchemaError
from asc_data.schema.model import Column


@cache
def arrow_schema(table: str) -> pa.Schema:
    return pa.schema(
        (column.name, pa.type_for_alias(column.type)) for column in TABLES[table].columns
    )


def conform(table: str, rows: pa.Table | Mapping[str, Any]) -> pa.Table:
    """Return `rows` validated, in the declared order and types, with absent columns as null."""
    if table not in TABLES:
        raise SchemaError(f"There is no table {table!r}. The tables are {', '.join(TABLES)}.")
    declared = TABLES[table]
    given = rows if isinstance(rows, pa.Table) else pa.table(dict(rows))
    present = set(given.column_names)
    if unknown := present - declared.by_name.keys():
        raise SchemaError(f"{table} has no column {', '.join(sorted(unknown))}.")
    schema = arrow_schema(table)
    columns = [
        _checked(
            f"{table}.{column.name}",
            column,
            given[column.name] if column.name in present else pa.nulls(len(given)),
        )
        for column in declared.columns
    ]
    result = pa.table(columns, schema=schema)
    if len(result.group_by(declared.key, use_threads=False).aggregate([])) < len(result):
        raise SchemaError(f"{table} has rows that share a key ({', '.join(declared.key)}).")
    return result


def _checked(where: str, column: Column, values: pa.Array) -> pa.Array:
    try:
        values = values.cast(pa.type_for_alias(column.type))
    except pa.ArrowException as error:
        raise SchemaError(f"{where} must be {column.type}: {error}") from error
    if column.role == "key" and values.null_count:
        raise SchemaError(f"{where} is a key and can't be null.")
    if column.type == "float64" and pc.all(pc.is_finite(values)).as_py() is False:
        raise SchemaError(f"{where} holds NaN or infinity. An unknown value is null.")
    if column.choices and (odd := {*values.unique().to_pylist()} - {*column.choices, None}):
        raise SchemaError(f"{where} is {min(odd)!r}, not one of {', '.join(column.choices)}.")
    return values
