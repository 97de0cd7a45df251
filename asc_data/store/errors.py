"""What can go wrong with a store."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

from asc_data.schema.errors import AscDataError


class StoreError(AscDataError):
    """A store can't be found, read or written."""


class QueryError(StoreError):
    """A query is wrong, or would write."""


class DamageError(StoreError):
    """One of a store's files is not what was written."""

    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(path, fault)
        self.path, self.fault = path, fault

    def __str__(self) -> str:
        return (
            f"{self.path} {self.fault}. Restore it from a copy; `asc-data verify` lists all damage."
        )


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the known names nearest to `name`, with a space before it."""
    near = get_close_matches(name.lower(), list(known))
    return f" Did you mean {' or '.join(near)}?" if near else ""
