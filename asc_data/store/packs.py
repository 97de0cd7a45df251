"""Puts row sets into packs, and keeps the packs few.

Every file holds live rows only, because load_dataset reads files whole. So replacing a row set
rewrites its pack, and a cap on a pack's size bounds that cost. Small packs are merged once there
are enough of one size, which keeps the number of files in step with the data, not the commits.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from asc_data.schema import TABLES
from asc_data.schema.arrow import arrow_schema, conform
from asc_data.schema.errors import SchemaError
from asc_data.schema.programs import SPLITS
from asc_data.store import parquet
from asc_data.store.manifest import (
    DataFile,
    Entry,
    Manifest,
    Owner,
    Pack,
    encode_json,
    schema_digest,
)
from asc_data.store.row_set import RowSet
from asc_data.store.transaction import Transaction, blob_of

PACK_CELLS = 16_000_000  # rows × columns: about a million rounds, or 130 MB in memory
MERGE_AT = 8

Item = TypeVar("Item", RowSet, Pack)


def conformed(row_set: RowSet) -> RowSet:
    """Return `row_set` with its tables validated and stamped with its split."""
    unit, name = row_set.unit, row_set.name
    if row_set.split not in SPLITS:
        raise SchemaError(f"{name}'s split is {row_set.split!r}, not one of {', '.join(SPLITS)}.")
    if not isinstance(row_set.fingerprint, str) or row_set.collector_version < 0:
        raise SchemaError(f"{name} needs a text fingerprint and a collector version of 0 or more.")
    tables = {}
    for table, given in row_set.tables.items():
        rows = conform(table, given)
        if TABLES[table].belongs_to != unit:
            raise SchemaError(f"The {unit} {name} can't have rows in {table}.")
        if others := set(rows[unit].unique().to_pylist()) - {name}:
            raise SchemaError(f"The {table} rows of {name} include rows of {min(others)}.")
        if (position := rows.schema.get_field_index("split")) >= 0:
            rows = rows.set_column(position, "split", pa.repeat(row_set.split, len(rows)))
        if len(rows):
            tables[table] = rows
    if not tables:
        raise SchemaError(f"The {unit} {name} has no rows.")
    return replace(row_set, tables=tables)


class Packer:
    """Works out the packs of the version after `base`, and stages their files."""

    def __init__(self, change: Transaction, base: Manifest, *, thorough: bool = False) -> None:
        self._change = change
        self._version = base.version + 1
        self._thorough = thorough
        self.packs = list(base.packs)
        if base.schema != schema_digest():
            # load_dataset needs a table's files to agree on their columns.
            for pack in base.packs:
                self._rewrite([pack])

    def remove(self, owners: Collection[Owner]) -> None:
        for pack in list(self.packs):
            names = {name for unit, name in owners if unit == pack.unit}
            if names and (names := names & pack.names(self._change.holder(pack.index))):
                self._rewrite([pack], without=names)

    def add(self, row_sets: Sequence[RowSet]) -> None:
        self.remove({(row_set.unit, row_set.name) for row_set in row_sets})
        by_name = sorted(row_sets, key=lambda row_set: row_set.name)
        for batch in _batches(by_name, _row_set_cells):
            entries = {row_set.name: self._entry(row_set) for row_set in batch}
            self._write(batch[0], entries, [part for rs in batch for part in rs.tables.items()])
        self._merge_small_packs()

    def compact(self) -> None:
        """Write every row again, into as few packs as the cap allows."""
        for batch in _batches(sorted(self.packs, key=_pack_cells, reverse=True), _pack_cells):
            self._rewrite(batch)

    def _merge_small_packs(self) -> None:
        by_size = defaultdict(list)
        for pack in self.packs:
            if (cells := _pack_cells(pack)) <= PACK_CELLS / 2:
                # Below a floor, a file is mostly footer and all sizes count as one.
                size_class = int(math.log(max(cells, PACK_CELLS / 100), MERGE_AT))
                by_size[pack.unit, pack.split, size_class].append(pack)
        for alike in by_size.values():
            if len(alike) >= MERGE_AT:
                for batch in _batches(alike, _pack_cells):
                    self._rewrite(batch)

    def _rewrite(self, packs: list[Pack], without: Collection[str] = ()) -> None:
        self.packs = [pack for pack in self.packs if pack not in packs]
        entries = {
            name: entry
            for pack in packs
            for name, entry in pack.entries(self._change.holder(pack.index)).items()
            if name not in without
        }
        if entries:
            files = [file for pack in packs for file in pack.files]
            self._write(packs[0], entries, [(f.table, self._read(f, without)) for f in files])

    def _read(self, file: DataFile, without: Collection[str]) -> pa.Table:
        rows = pq.ParquetFile(file.check(self._change.holder(file))).read()
        if rows.schema != (declared := arrow_schema(file.table)):
            rows = conform(file.table, rows.select([*{*rows.column_names} & {*declared.names}]))
        if without:
            owners = rows[TABLES[file.table].belongs_to]
            rows = rows.filter(pc.invert(pc.is_in(owners, pa.array(list(without)))))
        return rows

    def _write(
        self, like: RowSet | Pack, entries: dict[str, Entry], parts: list[tuple[str, pa.Table]]
    ) -> None:
        files = []
        for table in TABLES.values():
            if pieces := [rows for name, rows in parts if name == table.name and len(rows)]:
                rows = pa.concat_tables(pieces).sort_by([(key, "ascending") for key in table.key])
                for content, count in parquet.encode(table.name, rows, thorough=self._thorough):
                    blob = blob_of(content)
                    files.append(DataFile(blob.sha256, blob.bytes, table.name, like.split, count))
                    self._change.write(files[-1], content)
        content = encode_json({name: entries[name]._asdict() for name in sorted(entries)})
        index = blob_of(content)
        self._change.write(index, content)
        self.packs.append(Pack(like.unit, like.split, index, tuple(files)))

    def _entry(self, row_set: RowSet) -> Entry:
        rows = {table: len(rows) for table, rows in row_set.tables.items()}
        return Entry(row_set.fingerprint, int(row_set.collector_version), self._version, rows)


def _batches(items: Iterable[Item], cells: Callable[[Item], int]) -> Iterator[list[Item]]:
    """Group `items` by unit and split, each going to the first batch that has room for it."""
    batches: dict[tuple[str, str], list[list[Item]]] = defaultdict(list)
    room: dict[int, int] = {}
    for item in items:
        candidates, size = batches[item.unit, item.split], cells(item)
        batch = next((batch for batch in candidates if room[id(batch)] >= size), None)
        if batch is None:
            candidates.append(batch := [])
        batch.append(item)
        room[id(batch)] = room.get(id(batch), PACK_CELLS) - size
    for candidates in batches.values():
        yield from candidates


def _row_set_cells(row_set: RowSet) -> int:
    return sum(len(rows) * rows.num_columns for rows in row_set.tables.values())


def _pack_cells(pack: Pack) -> int:
    return sum(file.rows * len(TABLES[file.table].columns) for file in pack.files)
