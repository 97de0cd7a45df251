"""The store's public face. Each method imports what it needs, so that a query starts quickly."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from asc_data.schema.model import Unit
from asc_data.store.errors import StoreError
from asc_data.store.location import locate, shipped_release
from asc_data.store.manifest import Manifest, find_version, list_versions, read_manifest
from asc_data.store.row_set import RowSet

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

    from asc_data.store.sql import Session


class Store:
    def __init__(
        self, path: str | PathLike[str] | None = None, version: str | int | None = None
    ) -> None:
        self._location = locate(path, version)
        root = self._location.read
        self._see(read_manifest(list_versions(root)[-1] if version is None else find_version(root, version)))

    @classmethod
    def create(cls, path: str | PathLike[str], *, empty: bool = False) -> Self:
        from asc_data.store.writing import create

        create(Path(path).absolute(), None if empty else shipped_release())
        return cls(path)

    @property
    def path(self) -> Path:
        return self._location.read

    @property
    def version(self) -> int:
        return self.manifest.version

    def sql(self, query: str, params: Any = None, *, frames: Mapping[str, Any] | None = None) -> DuckDBPyRelation:
        from asc_data.store.sql import Session

        self._session = self._session or Session(self.path, self.manifest)
        return self._session.run(query, params, frames or {})

    def fingerprints(self, unit: Unit) -> dict[str, str]:
        packs = (pack for pack in self.manifest.packs if pack.unit == unit)
        return {n: e.fingerprint for pack in packs for n, e in pack.entries(self.path).items()}

    def commit(self, message: str, row_sets: Iterable[RowSet]) -> int:
        from asc_data.store.writing import commit

        self._see(commit(self._location, message, list(row_sets)))
        return self.version

    def _see(self, manifest: Manifest) -> None:
        self.manifest = manifest
        self._session: Session | None = None
