"""Reads a file of predictions: Parquet, or CSV as programs and spreadsheets save it."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from asc_data.schema.errors import AscDataError

LARGEST_FILE = 1 << 30
MOST_ROWS = 20_000_000
HEADER_WITHIN = 1 << 16
SEPARATORS = ",;\t|"


def column_name(written: str) -> str:
    return re.sub(r"[\s-]+", "_", written.strip().lower())


def read_predictions(path: Path, keys: Sequence[str]) -> pl.DataFrame:
    if not path.is_file():
        raise AscDataError(f"{path} is not a file. Give a CSV or Parquet file of predictions.")
    if path.stat().st_size > LARGEST_FILE:
        raise AscDataError(f"{path} is over the limit of 1 GiB. Keep only keys and predictions.")
    with path.open("rb") as file:
        is_parquet = file.read(4) == b"PAR1"
    try:
        return _read_parquet(path) if is_parquet else _read_csv(path, keys)
    except (pa.ArrowException, pl.exceptions.PolarsError, csv.Error, OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        kind = "Parquet" if is_parquet else "UTF-8 CSV"
        raise AscDataError(f"{path} can't be read as {kind}: {cause}") from error


def _read_parquet(path: Path) -> pl.DataFrame:
    with pq.ParquetFile(path) as file:
        if file.metadata.num_rows > MOST_ROWS:
            raise AscDataError(f"{path} has more than the limit of {MOST_ROWS:,} rows.")
        table = file.read()
    table.validate(full=True)  # Polars trusts what Arrow hands it.
    return pl.DataFrame(table)


def _read_csv(path: Path, keys: Sequence[str]) -> pl.DataFrame:
    text = path.read_text(encoding="utf-8-sig")
    start, separator, names = _header(text, keys, path)
    fields = pl.read_csv(
        text[start:].encode(),
        has_header=False,
        separator=separator,
        schema={str(place): pl.String for place in range(len(names))},
    )
    cells = fields.slice(1).select(pl.all().str.strip_chars().replace("", None))
    cells = cells.filter(pl.any_horizontal(pl.all().is_not_null()))
    if repeated := [name for name in names if name and names.count(name) > 1]:
        raise AscDataError(f"{path} has several columns named {repeated[0]!r}.")
    return pl.DataFrame(
        column.alias(name) if name in keys else _decimal_points(column.alias(name), separator, path)
        for name, column in zip(names, cells, strict=True)
        if name
    )


def _header(text: str, keys: Sequence[str], path: Path) -> tuple[int, str, list[str]]:
    """Find the line that names the keys, below any title: its offset, separator and names."""
    for line in re.finditer(r".+", text[:HEADER_WITHIN]):
        for separator in SEPARATORS:
            fields = next(csv.reader([line[0]], delimiter=separator, skipinitialspace=True))
            names = [column_name(field) for field in fields]
            if set(keys) <= set(names):
                return line.start(), separator, names
    raise AscDataError(f"{path} has no header line that names the keys {', '.join(keys)}.")


def _decimal_points(column: pl.Series, separator: str, path: Path) -> pl.Series:
    """Turn decimal commas into points, unless they may be separators of thousands."""
    with_comma = column.filter(column.str.contains(r"^[-+]?\d*,\d+([eE][-+]?\d+)?$"))
    if with_comma.is_empty():
        return column
    may_be_thousands = with_comma.str.contains(r"^[-+]?[1-9]\d{0,2},\d{3}$").all()
    if column.str.contains(".", literal=True).any() or (may_be_thousands and separator != ";"):
        raise AscDataError(
            f"{path}: in {column.name}, the comma of {with_comma[0]!r} could mark decimals or "
            "thousands. Write numbers with a decimal point and no separator of thousands."
        )
    return column.str.replace(",", ".", literal=True)
