"""What an importer returns, and how it refuses."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from asc_data.schema.errors import AscDataError
from asc_data.schema.model import Unit

Columns = Mapping[str, list[Any]]


class UnreadableError(AscDataError):
    """A file can't be imported. The message says why."""


@dataclass(frozen=True)
class Part:
    """The rows of one program or trace, without the column that names it."""

    suffix: str
    """What sets its name apart from the other parts'; empty if it needs nothing."""
    fingerprint: str
    tables: Mapping[str, Columns]


@dataclass(frozen=True)
class Imported:
    format: str
    unit: Unit
    parts: list[Part]
    warnings: list[str] = field(default_factory=list)


def columns_of(rows: list[dict[str, Any]]) -> Columns:
    """Rows as columns, with null where a row lacks a value."""
    names = dict.fromkeys(name for row in rows for name in row)
    return {name: [row.get(name) for row in rows] for name in names}


def share(part: float | None, whole: float | None) -> float | None:
    return part / whole if part is not None and whole else None
