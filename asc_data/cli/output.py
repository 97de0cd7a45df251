"""Prints a command's result: a table for people, or CSV or JSON for programs."""

from __future__ import annotations

import csv
import json
import math
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, TextIO

from asc_data.cli.options import Format
from asc_data.schema.errors import AscDataError

if TYPE_CHECKING:
    import pyarrow as pa
    from duckdb import DuckDBPyRelation

Row = Sequence[Any]

_BATCH_ROWS = 10_000
_WIDEST = 100  # a longer cell is printed whole, but the others are not padded to match
_PLAN_COLUMNS = ["explain_key", "explain_value"]
_ADDRESS_COLUMN = re.compile(r"(from_|to_)?ip")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def print_rows(
    rows: pa.Table | DuckDBPyRelation, format: Format | str, out: Path | str | None = None
) -> None:
    """Write `rows` to standard output, or to the file `out`, which appears whole or not at all."""
    write = {Format.table: _write_table, Format.csv: _write_csv, Format.json: _write_json}
    names, values = _names_and_values(rows)
    if out is None:
        write[Format(format)](names, values, sys.stdout)
        return
    with _replacing(Path(out)) as partial, partial.open("w", encoding="utf-8", newline="") as file:
        write[Format(format)](names, values, file)


def write_parquet(rows: DuckDBPyRelation, out: Path) -> None:
    from asc_data.store.sql import explaining_query_errors

    with _replacing(out) as partial, explaining_query_errors():
        rows.write_parquet(str(partial), compression="zstd")


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` if all goes well."""
    if path.exists() and not path.is_file() and not path.is_dir():
        yield path  # a pipe or device can't be replaced
        return
    path = path.resolve()
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield partial
        partial.replace(path)
    except OSError as error:
        raise AscDataError(f"Can't write {path}: {error.strerror}.") from error
    finally:
        partial.unlink(missing_ok=True)


def _names_and_values(rows: Any) -> tuple[list[str], Iterator[Row]]:
    if not hasattr(type(rows), "to_batches"):  # isinstance would need pyarrow imported
        return rows.columns, _fetch(rows)
    batches = rows.to_batches(_BATCH_ROWS)
    columns = ([column.to_pylist() for column in batch.columns] for batch in batches)
    return rows.column_names, (row for batch in columns for row in zip(*batch, strict=True))


def _fetch(relation: DuckDBPyRelation) -> Iterator[Row]:
    from asc_data.store.sql import explaining_query_errors

    with explaining_query_errors():
        yield from relation.iter_rows(_BATCH_ROWS)


def _write_table(names: list[str], rows: Iterator[Row], file: TextIO) -> None:
    """Align the columns by the first batch, and stream the rest."""
    if names == _PLAN_COLUMNS:
        rows = ((key, line) for key, plan in rows for line in plan.splitlines())
    is_address = [bool(_ADDRESS_COLUMN.fullmatch(name)) for name in names]
    first = list(islice(rows, _BATCH_ROWS))
    header = [_for_people(name, False) for name in names]
    cells = [list(map(_for_people, row, is_address)) for row in first]
    widths = [min(max(map(len, column)), _WIDEST) for column in zip(header, *cells, strict=True)]
    is_numeric = [
        any(isinstance(row[n], int | float | Decimal) for row in first) for n in range(len(names))
    ]
    rest = (map(_for_people, row, is_address) for row in rows)
    for line in chain([header, ["-" * width for width in widths]], cells, rest):
        padded = (
            cell.rjust(width) if numeric else cell.ljust(width)
            for cell, width, numeric in zip(line, widths, is_numeric, strict=True)
        )
        file.write("  ".join(padded).rstrip() + "\n")


def _write_csv(names: list[str], rows: Iterator[Row], file: TextIO) -> None:
    first = list(islice(rows, 1))  # a query that fails should print no header
    # Shells want bare line feeds, but told to write those, csv stops quoting carriage returns.
    writer = csv.writer(SimpleNamespace(write=lambda line: file.write(f"{line[:-2]}\n")))
    writer.writerows(map(_for_spreadsheets, row) for row in chain([names], first, rows))


def _write_json(names: list[str], rows: Iterator[Row], file: TextIO) -> None:
    if repeated := {name for name in names if names.count(name) > 1}:
        raise AscDataError(
            f"JSON can't hold two columns named {min(repeated)}. Rename one with AS."
        )
    opening = "["
    for row in rows:
        file.write(f"{opening}\n{json.dumps(dict(zip(names, map(_for_json, row), strict=True)))}")
        opening = ","
    file.write("[]\n" if opening == "[" else "\n]\n")


def _for_people(value: Any, is_address: bool) -> str:
    if is_address and type(value) is int:
        return hex(value)
    if isinstance(value, float):
        return f"{value:.0f}" if 1e6 <= abs(value) < 1e15 else f"{value:.6g}"
    # Line ends would break the table, and escape codes would drive the terminal.
    return _CONTROL.sub(lambda match: repr(match[0])[1:-1], _as_text(value))


def _for_spreadsheets(value: Any) -> Any:
    if type(value) in (int, float, Decimal):
        return value
    text = _as_text(value)
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def _as_text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return value
    plain = _for_json(value)
    return plain if isinstance(plain, str) else json.dumps(plain, ensure_ascii=False)


def _for_json(value: Any) -> Any:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, list | tuple):
        return [_for_json(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _for_json(item) for key, item in value.items()}
    return value.hex() if isinstance(value, bytes) else str(value)
