"""The store: a folder of immutable Parquet files, with one manifest a version."""

from asc_data.store.errors import DamageError, QueryError, StoreError
from asc_data.store.row_set import RowSet
from asc_data.store.store import Store

__all__ = ["DamageError", "QueryError", "RowSet", "Store", "StoreError"]
