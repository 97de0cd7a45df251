"""A dataset, feature store and benchmark for predicting how programs behave at run time."""

from os import PathLike
from typing import TYPE_CHECKING

from asc_data.schema.errors import AscDataError

if TYPE_CHECKING:
    from asc_data.api import Dataset

__all__ = ["AscDataError", "init", "open"]


def open(path: str | PathLike[str] | None = None, version: str | int | None = None) -> "Dataset":
    """Open the store at `path`, or the default one, at `version` or else at its newest."""
    from asc_data.api import Dataset

    return Dataset(path, version)


def init(path: str | PathLike[str], *, empty: bool = False) -> "Dataset":
    """Create a store at `path`: a copy of the shipped release, or an empty one."""
    from asc_data.api import Dataset

    return Dataset.create(path, empty=empty)
