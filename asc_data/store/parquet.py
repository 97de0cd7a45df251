"""How a table's rows are laid out in Parquet."""

import pyarrow as pa
import pyarrow.parquet as pq

from asc_data.schema import TABLES

MAX_FILE_BYTES = 24_000_000
ROW_GROUP_ROWS = 250_000


def encode(table: str, rows: pa.Table, *, thorough: bool) -> list[tuple[bytes, int]]:
    """The content and row count of each file that `rows` need: one, unless it would be huge."""
    sink = pa.BufferOutputStream()
    pq.write_table(
        rows,
        sink,
        compression="zstd",
        compression_level=15 if thorough else 6,
        row_group_size=ROW_GROUP_ROWS,
        write_statistics=TABLES[table].key,
        store_schema=False,
    )
    if sink.tell() <= MAX_FILE_BYTES or len(rows) == 1:
        return [(sink.getvalue().to_pybytes(), len(rows))]
    halves = rows[: len(rows) // 2], rows[len(rows) // 2 :]
    return [file for half in halves for file in encode(table, half, thorough=thorough)]
