"""The headerless CSV files of the 2016 ASC data, also as a spreadsheet saves them."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from asc_data.collectors.importers.result import UnreadableError

# A row starts with the program's number, and what follows that is the separator.
_ROW = re.compile(r'\s*"?\d+"? *([,;\t|])')
_REAL = re.compile(r"\d{1,18}([.,]\d+)?(e-\d{1,3}|e\+?0*\d)?", re.IGNORECASE)
_ENDS_IN_DECIMALS = re.compile(r"\.\d+$")
_HEX = re.compile(r"(0x)?[0-9a-f]{1,15}", re.IGNORECASE)
_REAL_COLUMNS = re.compile(r"loss|mips|run_time|.*_(share|variance|rate)")


def read_rows(path: Path, names: Sequence[str]) -> tuple[list[dict[str, Any]], bool]:
    """The file's rows, and whether a last row that was cut short had to be left out."""
    rows: list[dict[str, Any]] = []
    always_decimals = True
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        for number, line in enumerate(lines, 1):
            start = _ROW.match(line)
            if not start and (not rows or not line.strip(' \t\n,;|"')):
                continue  # a title, a header or a blank row
            decimals = bool(_ENDS_IN_DECIMALS.search(line))
            if rows and always_decimals and not decimals and not line.endswith("\n"):
                return rows, True  # cut inside its last number
            always_decimals &= decimals
            try:
                rows.append(_row(line, start[1] if start else ",", names))
            except (ValueError, csv.Error) as error:
                if not line.endswith("\n"):
                    return rows, True
                raise UnreadableError(f"{path}, line {number}: {error}.") from error
    if not rows:
        raise UnreadableError(f"{path} has no rows of numbers. It must be CSV, in UTF-8.")
    return rows, False


def _row(line: str, separator: str, names: Sequence[str]) -> dict[str, Any]:
    cells = next(csv.reader([line.rstrip(separator + " \n")], delimiter=separator))
    if len(cells) != len(names):
        raise ValueError(f"expected {len(names)} fields, found {len(cells)}")
    return {name: _value(name, cell.strip()) for name, cell in zip(names, cells, strict=True)}


def _value(name: str, cell: str) -> int | float:
    if name == "ip":
        if not _HEX.fullmatch(cell):
            raise ValueError(f"the IP {cell[:40]!r} is not a hexadecimal address")
        return int(cell, 16)
    if cell.isdecimal() and len(cell) <= 18:
        return float(cell) if _REAL_COLUMNS.fullmatch(name) else int(cell)
    if not _REAL.fullmatch(cell):
        raise ValueError(f"{name} is {cell[:40]!r}, not a plain number of 0 or more")
    value = float(cell.replace(",", "."))
    if _REAL_COLUMNS.fullmatch(name):
        return value
    if not value.is_integer() or value >= 2**63:
        raise ValueError(f"{name} is {cell!r}, not a count")
    return int(value)
