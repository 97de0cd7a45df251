"""How a table's rows are laid out in Parquet.

No one encoding suits a type. Neighbouring IPs repeat each other's sequences, which zstd finds only
in plain values; counters suit deltas; noisy values with few digits suit a dictionary. So each is
tried on a sample of the rows, and every column takes its smallest.
BYTE_STREAM_SPLIT is left out: it shrinks integers further, but DuckDB 1 can't read them.
"""

import pyarrow as pa
import pyarrow.parquet as pq

from asc_data.schema import TABLES

MAX_FILE_BYTES = 24_000_000
ROW_GROUP_ROWS = 250_000
_LEVEL, _RELEASE_LEVEL = 7, 19
_DICTIONARY = "RLE_DICTIONARY"
_SAMPLE_CELLS = 1_000_000
_FEW_ROWS = 200
_FEW_CELLS = 400_000  # below this, trials take most of a commit's time and save a few kilobytes


def encode(table: str, rows: pa.Table, *, thorough: bool) -> list[tuple[bytes, int]]:
    """The content and row count of each file that `rows` need: one, unless it would be huge."""
    level = _RELEASE_LEVEL if thorough else _LEVEL
    encodings = dict.fromkeys(rows.column_names, "PLAIN")
    if len(rows) >= _FEW_ROWS:
        if thorough or len(rows) * rows.num_columns >= _FEW_CELLS:
            encodings = _smallest_encodings(table, rows, level)
        # Text decodes and groups far faster from a dictionary, which costs next to nothing.
        encodings |= {
            key: _DICTIONARY for key in TABLES[table].key if rows[key].type == pa.string()
        }
    content = _write(table, rows, encodings, level)
    if len(content) <= MAX_FILE_BYTES or len(rows) == 1:
        return [(content.to_pybytes(), len(rows))]
    halves = rows[: len(rows) // 2], rows[len(rows) // 2 :]
    return [file for half in halves for file in encode(table, half, thorough=thorough)]


def _smallest_encodings(table: str, rows: pa.Table, level: int) -> dict[str, str]:
    types = {field.name: field.type for field in rows.schema}
    candidates = (
        {name: "PLAIN" if kind == pa.bool_() else _DICTIONARY for name, kind in types.items()},
        {n: "DELTA_BINARY_PACKED" if kind == pa.int64() else "PLAIN" for n, kind in types.items()},
        dict.fromkeys(types, "PLAIN"),
    )
    sample = rows[: _SAMPLE_CELLS // rows.num_columns]
    sizes = [_column_sizes(_write(table, sample, encodings, level)) for encodings in candidates]
    best = {}
    for position, name in enumerate(rows.column_names):
        tried = [size[position] for size in sizes]
        best[name] = candidates[tried.index(min(tried))][name]
    return best


def _column_sizes(content: pa.Buffer) -> list[int]:
    group = pq.read_metadata(pa.BufferReader(content)).row_group(0)
    return [group.column(n).total_compressed_size for n in range(group.num_columns)]


def _write(table: str, rows: pa.Table, encodings: dict[str, str], level: int) -> pa.Buffer:
    sink = pa.BufferOutputStream()
    pq.write_table(
        rows,
        sink,
        compression="zstd",
        compression_level=level,
        use_dictionary=[name for name, encoding in encodings.items() if encoding == _DICTIONARY],
        column_encoding={name: e for name, e in encodings.items() if e != _DICTIONARY},
        # One page a column chunk, as zstd sees no further than a page.
        row_group_size=ROW_GROUP_ROWS,
        max_rows_per_page=ROW_GROUP_ROWS,
        data_page_size=8 * ROW_GROUP_ROWS,
        # With 450 columns, statistics and a copy of the schema would double the footer.
        write_statistics=TABLES[table].key,
        store_schema=False,
    )
    return sink.getvalue()
