"""What a store says about itself: its tables, its versions, and how two versions differ."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa

from asc_data.schema import TABLES
from asc_data.schema.model import Column
from asc_data.schema.views import VIEWS
from asc_data.store.errors import StoreError
from asc_data.store.manifest import Manifest, list_versions, read_manifest
from asc_data.store.read_only import quote
from asc_data.store.sql import Session, no_such_table


def describe_tables(manifest: Manifest) -> pa.Table:
    rows: list[Sequence[Any]] = [
        (name, manifest.rows(name), len(table.columns), manifest.size(name), table.row)
        for name, table in TABLES.items()
    ]
    rows += [(name, None, None, None, "a view of rounds, in the thesis's shape") for name in VIEWS]
    return _table(rows, table=str, rows=int, columns=int, bytes=int, meaning=str)


def describe_columns(session: Session, name: str) -> pa.Table:
    if name in TABLES:
        columns = list(TABLES[name].columns)
    elif name in VIEWS:
        declared = TABLES["ip_features"].by_name | TABLES["rounds"].by_name
        number = Column("program_number", "int64", "", "The program's number, from 1.", "note")
        columns = [declared.get(column, number) for column in session.run(f"from {name}").columns]
    else:
        raise StoreError(no_such_table(name))
    rows = [(c.name, c.type, c.unit or None, c.role, c.tier, c.meaning) for c in columns]
    return _table(rows, column=str, type=str, unit=str, role=str, tier=str, meaning=str)


def log(root: Path, newest: int, last: int | None) -> pa.Table:
    versions = [version for version in reversed(list_versions(root)) if version.number <= newest]
    rows = [
        (m.version, m.release, m.created, m.rows("programs"), m.rows("traces"), m.rows(), m.message)
        for m in map(read_manifest, versions[:last])
    ]
    return _table(
        rows, version=int, release=str, created=str, programs=int, traces=int, rows=int, message=str
    )


def diff(root: Path, old: Manifest, new: Manifest) -> pa.Table:
    """A row for each program or trace, and table, whose rows differ."""
    before, after = old.entries(root), new.entries(root)
    touched = [owner for owner in before | after if before.get(owner) != after.get(owner)]
    old_splits, new_splits = old.splits(root), new.splits(root)
    sessions = Session(root, old), Session(root, new)
    rows = []
    for table in TABLES.values():
        unit = table.belongs_to
        names = [name for owner_unit, name in touched if owner_unit == unit]
        rewritten = [name for name in names if (unit, name) in before and (unit, name) in after]
        old_sums, new_sums = (_checksums(session, table.name, rewritten) for session in sessions)
        for name in names:
            owner = unit, name
            counts = [
                e[owner].rows.get(table.name, 0) if owner in e else 0 for e in (before, after)
            ]
            if owner not in before or owner not in after:
                change = "added" if owner in after else "removed"
            elif old_sums.get(name) != new_sums.get(name):
                change = "changed"
            elif old_splits[owner] != new_splits[owner]:
                change = "moved"
            else:
                continue
            if any(counts):
                rows.append((unit, name, table.name, change, *counts))
    rows.sort(key=lambda row: row[:2])
    return _table(rows, unit=str, name=str, table=str, change=str, old_rows=int, new_rows=int)


def _checksums(session: Session, table: str, names: list[str]) -> dict[str, int]:
    """A number for each owner that depends on its rows' values but not on their order."""
    if not names:
        return {}
    owner = TABLES[table].belongs_to
    query = (
        f"select {owner}, sum(hash(t)) from {table} t "
        f"where {owner} in ({', '.join(map(quote, names))}) group by all"
    )
    return dict(session.run(query).fetchall())


def _table(values: Sequence[Sequence[Any]], /, **columns: type) -> pa.Table:
    schema = pa.schema((n, pa.int64() if t is int else pa.string()) for n, t in columns.items())
    return pa.Table.from_pylist([dict(zip(columns, row, strict=True)) for row in values], schema)
