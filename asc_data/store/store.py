"""The store's public face. Each method imports what it needs, so that a query starts quickly."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from contextlib import nullcontext
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from asc_data.schema.model import Unit
from asc_data.store.errors import StoreError
from asc_data.store.location import Location, is_store, locate, open_manifest, shipped_release
from asc_data.store.manifest import Manifest, empty_manifest, list_versions
from asc_data.store.row_set import RowSet

if TYPE_CHECKING:
    import pyarrow as pa
    from duckdb import DuckDBPyRelation

    from asc_data.store.sql import Session

StrPath = str | PathLike[str]


class Pruned(NamedTuple):
    versions: list[int]
    bytes: int


class Store:
    """One version of a store. It moves to a newer one only when it writes one itself."""

    def __init__(
        self, path: StrPath | None = None, version: str | int | None = None, *, create: bool = False
    ) -> None:
        """With `create`, a new or empty folder is an empty store, which its first commit writes."""
        self._location = locate(path, version, create=create)
        self._is_pinned = version is not None
        is_new = create and not is_store(self.path)
        self.manifest = empty_manifest() if is_new else open_manifest(self.path, version)

    @classmethod
    def create(cls, path: StrPath, *, empty: bool = False, source: StrPath | None = None) -> Self:
        """Start a store: empty, or as a copy of `source`, by default the shipped release."""
        from asc_data.store import writing

        if empty and source is not None:
            raise StoreError("A new store is either empty or a copy of another, not both.")
        original = None if empty else shipped_release() if source is None else locate(source).read
        writing.create(Path(path).expanduser().absolute(), original)
        return cls(path)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self.path)!r}, version={self.version})"

    @property
    def path(self) -> Path:
        return self._location.read

    @property
    def version(self) -> int:
        return self.manifest.version

    @property
    def release_name(self) -> str | None:
        """This version's name, if it is a release."""
        return self.manifest.release

    def newest(self) -> Store:
        """The newest version, which another writer may have made since this one was opened."""
        return Store(self._location.current(), create=self.version == 0)

    def sql(
        self, query: str, params: Any = None, *, frames: Mapping[str, Any] | None = None
    ) -> DuckDBPyRelation:
        """Run a read-only query, which may also name CSV and Parquet files, and `frames`."""
        return self._session.run(query, params, frames)

    def fingerprints(self, unit: Unit) -> dict[str, str]:
        entries = self.manifest.entries(self.path, unit)
        return {name: entry.fingerprint for (_, name), entry in entries.items()}

    def describe(self, table: str | None = None) -> pa.Table:
        """The tables with their sizes, or one table's columns."""
        from asc_data.store import reports

        if table is None:
            return reports.describe_tables(self.manifest)
        return reports.describe_columns(self._session, table.lower())

    def log(self, last: int | None = None) -> pa.Table:
        """This version and those before it, newest first."""
        from asc_data.store import reports

        return reports.log(self.path, self.version, last)

    def diff(self, old: str | int | None = None, new: str | int | None = None) -> pa.Table:
        """Whose rows differ between two versions: by default, this one and the one before."""
        from asc_data.store import reports

        after = self.manifest if new is None else open_manifest(self.path, new)
        if old is None:
            earlier = [v.number for v in list_versions(self.path) if v.number < after.version]
            if not earlier:
                raise StoreError(
                    f"The store has no version before {after.version} to compare with."
                )
            old = earlier[-1]
        return reports.diff(self.path, open_manifest(self.path, old), after)

    def verify(self) -> list[str]:
        """The problems, if any, with every version's files and with this version's rows."""
        from asc_data.store.verify import verify

        return verify(self.path, self.manifest)

    def commit(self, message: str, row_sets: Iterable[RowSet]) -> int:
        """Write one new version, in which `row_sets` replace their owners' earlier rows."""
        from asc_data.store import writing

        if batch := list(row_sets):
            self._move_to(writing.commit(self._writable(), message, batch))
        return self.version

    def remove(self, name: str, *more: str, unit: Unit | None = None) -> int:
        """Write a version without these programs or traces."""
        from asc_data.store import writing

        self._move_to(writing.remove(self._writable(), (name, *more), unit))
        return self.version

    def release(self, name: str, *, to: StrPath | None = None) -> int:
        """Write a compacted version called `name`; with `to`, also copy the releases there."""
        from asc_data.store import writing

        target = None if to is None else Path(to).expanduser().absolute()
        with writing.exporting_releases(self._location, target) if target else nullcontext():
            if self.release_name != name:
                self._move_to(writing.release(self._writable(), name))
        return self.version

    def prune(self, *, keep: int = 1, releases: Collection[str] = ()) -> Pruned:
        """Delete all versions but the `keep` newest and the releases; and the `releases` named."""
        from asc_data.store import writing

        pruned = Pruned(*writing.prune(self._writable(), keep, releases))
        if self.version in pruned.versions:
            self._move_to(open_manifest(self.path))
        return pruned

    @cached_property
    def _session(self) -> Session:
        from asc_data.store.sql import Session

        return Session(self.path, self.manifest)

    def _writable(self) -> Location:
        if self._is_pinned:
            raise StoreError("A store opened at a given version is read-only. Open it without one.")
        return self._location

    def _move_to(self, manifest: Manifest) -> None:
        root = self._location.current()
        self._location = Location(root, root)
        self.manifest = manifest
        self.__dict__.pop("_session", None)
