"""SQL over one version of a store."""

import glob
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from typing import Any

import duckdb

from asc_data.schema import TABLES
from asc_data.schema.views import VIEWS
from asc_data.store.errors import QueryError, suggestion
from asc_data.store.manifest import DataFile, Manifest, schema_digest
from asc_data.store.read_only import quote, require_read_only

_SQL_TYPES = {
    "int64": "bigint",
    "float64": "double",
    "string": "varchar",
    "bool": "boolean",
    "binary": "blob",
}
_READS_CATALOG = re.compile(r"\b(show|information_schema|duckdb_\w+|pg_\w+|sqlite_\w+)\b")
_NO_TABLE = re.compile(r"Table with name (.+) does not exist")
_NO_COLUMN = re.compile(
    r'[Cc]olumn (?:named )?"(.+?)"(?: in \w+ list)?(?: not found| does not|\n|$)'
)


class Session:
    """A DuckDB connection. A table's files are checked and opened when a query first names it."""

    def __init__(self, root: Path, manifest: Manifest) -> None:
        self._root, self._manifest = root, manifest
        self._defined: set[str] = set()
        self._connection = duckdb.connect(
            config={
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                # By default a large query spills into the working folder, which may be the store.
                "temp_directory": f"{tempfile.gettempdir()}/asc-data-{token_hex(8)}",
            }
        )
        self._connection.execute(
            "set python_enable_replacements = false; set enable_progress_bar = false;"
            "set lock_configuration = true"
        )

    def run(
        self, query: str, params: Any = None, frames: Mapping[str, Any] | None = None
    ) -> duckdb.DuckDBPyRelation:
        with explaining_query_errors():
            require_read_only(self._connection, query)
            self._define_names_in(query)
            # A cursor keeps the frames' names from other queries.
            connection = self._connection.cursor() if frames else self._connection
            for name, frame in (frames or {}).items():
                connection.register(name, frame)
            return connection.sql(query, params=params)

    def scan(self, table: str, files: Sequence[DataFile]) -> str:
        """A query for the rows of `files`, with the declared columns."""
        columns = TABLES[table].columns
        nulls = ", ".join(f'null::{_SQL_TYPES[c.type]} as "{c.name}"' for c in columns)
        no_rows = f"select {nulls} where false"
        if not files:
            return no_rows
        # Parquet would decode a flipped bit to a wrong number, so the files are hashed first.
        with ThreadPoolExecutor() as threads:
            checked = list(threads.map(lambda file: file.check(self._root), files))
        paths = ", ".join(quote(glob.escape(str(path))) for path in checked)
        rows = f"from read_parquet([{paths}], hive_partitioning = false)"
        if self._manifest.schema == schema_digest():
            return rows
        return f"{no_rows} union all by name {rows}"

    def _define_names_in(self, query: str) -> None:
        query = query.lower()
        words = set(re.findall(r"\w+", query))
        for name in (*TABLES, *VIEWS):
            if name not in self._defined and (name in words or _READS_CATALOG.search(query)):
                if name in VIEWS:
                    self._define_names_in(VIEWS[name])
                definition = VIEWS.get(name) or self.scan(name, self._manifest.files(name))
                self._connection.execute(f"create view {name} as {definition}")
                self._defined.add(name)


@contextmanager
def explaining_query_errors() -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        raise QueryError(_explained(str(error))) from error
    except UnicodeEncodeError as error:
        raise QueryError("The query holds bytes that are not UTF-8.") from error


def no_such_table(name: str) -> str:
    known = [*TABLES, *VIEWS]
    return f"There is no table {name}.{suggestion(name, known)} The tables are {', '.join(known)}."


def _explained(message: str) -> str:
    """DuckDB's own hints know only the tables that have been opened so far."""
    if match := _NO_TABLE.search(message):
        return no_such_table(match[1])
    if match := _NO_COLUMN.search(message):
        name = match[1].lower()
        if holders := [table.name for table in TABLES.values() if name in table.by_name]:
            return f"{message}\n{name} is a column of {', '.join(holders)}."
        known = {column for table in TABLES.values() for column in table.by_name}
        return f"{message}\n{suggestion(name, known).strip()}".strip()
    return message
