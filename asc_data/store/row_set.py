"""The unit of writing: all the rows of one program or one trace."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from asc_data.schema.model import Unit

if TYPE_CHECKING:
    import pyarrow as pa


@dataclass(frozen=True)
class RowSet:
    unit: Unit
    name: str
    split: str
    fingerprint: str
    """Stands for everything the rows were made from, so that unchanged work can be skipped."""
    collector_version: int
    tables: Mapping[str, pa.Table]
