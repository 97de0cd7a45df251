"""Readers of other tools' output."""

from pathlib import Path

from asc_data.collectors.importers import asc
from asc_data.collectors.importers.result import Imported

VERSION = 1


def read(path: Path) -> Imported:
    return asc.read(path)
