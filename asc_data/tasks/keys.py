"""Key columns as people write them, brought to their declared types."""

import polars as pl

from asc_data.schema.errors import AscDataError


def typed_key(values: pl.Series, type: str, source: str) -> pl.Series:
    """Read a key column. A number may be written 4198400, 4198400.0, 4,198,400 or 0x401000."""
    if values.dtype.is_nested() or values.dtype in (pl.Binary, pl.Object):
        raise AscDataError(f"{source}: {values.name} holds {values.dtype} values, not keys.")
    if values.has_nulls():
        raise AscDataError(
            f"{source}: {values.name} is empty in {values.null_count():,} of {len(values):,} rows."
        )
    if type == "string":
        return values.cast(pl.String)
    numbers = values.cast(pl.Int64, strict=False) if values.dtype.is_integer() else _parsed(values)
    if numbers.has_nulls():
        raise AscDataError(
            f"{source}: {values.name} {values.filter(numbers.is_null())[0]!r} is not a whole "
            "number. Write it in full, in decimal or in hex with 0x."
        )
    return numbers


def _parsed(values: pl.Series) -> pl.Series:
    text = values.cast(pl.String)
    numbers = text.cast(pl.Int64, strict=False)
    if not numbers.has_nulls():
        return numbers
    hexadecimal = text.str.extract(r"^0[xX](\w+)$").str.to_integer(base=16, strict=False)
    whole = text.str.replace(r"[.,]0{1,2}$", "")
    # One group, as in 1.000, could be decimals.
    grouped = whole.str.extract(r"^(\d{1,3}([.,\s]\d{3}){2,})$").str.replace_all(r"\D", "")
    return grouped.fill_null(whole).cast(pl.Int64, strict=False).fill_null(hexadecimal)
