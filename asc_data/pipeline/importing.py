"""Brings other tools' output into a store, once, and without replacing anything."""

import hashlib
import logging
import tempfile
from os import PathLike
from pathlib import Path

import pyarrow as pa
from filelock import FileLock

from asc_data.collectors import importers
from asc_data.collectors.importers.result import Imported, Part
from asc_data.schema.errors import AscDataError
from asc_data.schema.model import Unit
from asc_data.store import RowSet, Store

log = logging.getLogger("asc_data")


def import_path(store: Store, path: str | PathLike[str], name: str | None = None) -> list[str]:
    """Import a gem5, perf or ChampSim log, or the 2016 ASC data's folder.

    Returns the names of its traces or programs. What the store already holds is left as it is.
    """
    source = Path(path).expanduser()
    if name is not None and not (name.strip() and name.isprintable()):
        raise AscDataError(f"The name {name!r} is empty or holds a control character.")
    imported = importers.read(source)
    for warning in imported.warnings:
        log.warning("Warning: %s", warning)
    # Imports take turns, or two could both find the same name free.
    with FileLock(Path(tempfile.gettempdir(), f"asc-data-import-{_digest(str(Path.home()))}.lock")):
        return _add_new(store, imported, source, name)


def _add_new(store: Store, imported: Imported, source: Path, name: str | None) -> list[str]:
    taken = store.newest().fingerprints(imported.unit)
    names = {fingerprint: owner for owner, fingerprint in taken.items()}
    new = [part for part in imported.parts if part.fingerprint not in names]
    if new:
        base = _free_name(name, source, imported.unit, new, taken)
        row_sets = [_row_set(imported.unit, base, part) for part in new]
        store.commit(f"Import {base} ({imported.format})", row_sets)
        names |= {row_set.fingerprint: row_set.name for row_set in row_sets}
        log.info("Imported %s as version %s.", _summary(imported, row_sets), store.version)
    else:
        log.info("%s is already in the store. Nothing was added.", source)
    return [names[part.fingerprint] for part in imported.parts]


def _free_name(
    chosen: str | None, source: Path, unit: Unit, parts: list[Part], taken: dict[str, str]
) -> str:
    base = chosen or _default_name(source)
    clashes = [name for part in parts if (name := _full_name(base, part)) in taken]
    if not clashes:
        return base
    if chosen:
        raise AscDataError(
            f"The store already has a {unit} {clashes[0]!r}, with other contents. "
            "Choose another name, or drop that one with `asc-data remove`."
        )
    distinct = f"{base}-{_digest(*(part.fingerprint for part in parts))}"
    log.info("The name %r belongs to other contents, so this is named %r.", base, distinct)
    return _free_name(distinct, source, unit, parts, taken)


def _digest(*texts: str) -> str:
    return hashlib.sha256(repr(texts).encode()).hexdigest()[:8]


def _default_name(source: Path) -> str:
    name = importers.default_name(source).strip() or "imported"
    return "".join(letter if letter.isprintable() else "_" for letter in name)


def _full_name(base: str, part: Part) -> str:
    return f"{base}-{part.suffix}" if part.suffix else base


def _row_set(unit: Unit, base: str, part: Part) -> RowSet:
    name = _full_name(base, part)
    tables = {table: pa.table(dict(columns)) for table, columns in part.tables.items()}
    named = {
        table: rows.append_column(unit, pa.repeat(name, len(rows)))
        for table, rows in tables.items()
    }
    return RowSet(unit, name, "imported", part.fingerprint, importers.VERSION, named)


def _summary(imported: Imported, row_sets: list[RowSet]) -> str:
    row = "epoch" if imported.unit == "trace" else "round"
    rows = sum(len(row_set.tables[f"{row}s"]) for row_set in row_sets)
    return f"{_count(rows, row)} of {_count(len(row_sets), imported.unit)} ({imported.format})"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
