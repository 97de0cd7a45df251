"""Read-only SQL over one version of a store."""

from __future__ import annotations

import glob
import re
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from uuid import uuid4

import duckdb

from asc_data.schema import TABLES
from asc_data.schema.views import VIEWS
from asc_data.store.errors import QueryError, suggestion
from asc_data.store.manifest import Manifest, schema_digest

_TYPES = {"int64": "bigint", "float64": "double", "string": "varchar", "binary": "blob"}


class Session:
    """A DuckDB connection whose views appear as queries name them: each costs a footer's parse."""

    def __init__(self, root: Path, manifest: Manifest) -> None:
        self._root, self._manifest = root, manifest
        self._defined: set[str] = set()
        self._connection = duckdb.connect(
            config={
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                "temp_directory": f"{tempfile.gettempdir()}/asc-data-{uuid4().hex}",
            }
        )
        self._connection.execute("set python_enable_replacements = false")

    def run(self, query: str, params: Any, frames: Mapping[str, Any]) -> duckdb.DuckDBPyRelation:
        with explaining_query_errors():
            statements = self._connection.extract_statements(query)
            if [s.type for s in statements] != [duckdb.StatementType.SELECT]:
                raise QueryError("sql only reads: give it one SELECT.")
            self._define_names_in(query)
            connection = self._connection.cursor() if frames else self._connection
            for name, frame in frames.items():
                connection.register(name, frame)
            return connection.sql(query, params=params)

    def _define_names_in(self, query: str) -> None:
        words = set(re.findall(r"\w+", query.lower()))
        for name in (*TABLES, *VIEWS):
            if name in words and name not in self._defined:
                if name in VIEWS:
                    self._define_names_in(VIEWS[name])
                definition = VIEWS.get(name) or self._scan(name)
                self._connection.execute(f"create view {name} as {definition}")
                self._defined.add(name)

    def _scan(self, table: str) -> str:
        columns = TABLES[table].columns
        nulls = ", ".join(f'null::{_TYPES.get(c.type, c.type)} as "{c.name}"' for c in columns)
        empty = f"select {nulls} where false"
        paths = [file.check(self._root) for file in self._manifest.files(table)]
        if not paths:
            return empty
        literals = ", ".join(quote(glob.escape(str(path))) for path in paths)
        scan = f"from read_parquet([{literals}], hive_partitioning = false)"
        return scan if self._manifest.schema == schema_digest() else f"{empty} union all by name {scan}"


def quote(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


@contextmanager
def explaining_query_errors() -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        raise QueryError(str(error)) from error
