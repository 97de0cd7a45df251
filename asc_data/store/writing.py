"""The operations that change a store. Each is one transaction."""

import logging
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from asc_data.schema.model import Unit
from asc_data.store.errors import StoreError, suggestion
from asc_data.store.location import Location, is_store, open_manifest
from asc_data.store.manifest import (
    LOCK,
    RELEASE_NAME,
    Manifest,
    Owner,
    empty_manifest,
    find_version,
    list_versions,
    new_manifest,
    read_manifest,
)
from asc_data.store.packs import Packer, conformed
from asc_data.store.row_set import RowSet
from asc_data.store.transaction import Transaction, transaction

log = logging.getLogger("asc_data")


def create(root: Path, source: Path | None) -> None:
    with transaction(root) as change:
        if list_versions(root):
            raise StoreError(f"{root} is a store already.")
        if source is None:
            change.add(empty_manifest())
        else:
            _copy_store(source, change)


def commit(location: Location, message: str, row_sets: Sequence[RowSet]) -> Manifest:
    for (unit, name), count in Counter((rs.unit, rs.name) for rs in row_sets).items():
        if count > 1:
            raise StoreError(f"One commit has {count} row sets for the {unit} {name}.")
    row_sets = [conformed(row_set) for row_set in row_sets]
    with _changing(location) as (change, base):
        packer = Packer(change, base)
        packer.add(row_sets)
        return change.add(new_manifest(base.version + 1, message, packer.packs))


def remove(location: Location, names: Collection[str], unit: Unit | None) -> Manifest:
    with _changing(location) as (change, base):
        present = [owner for owner in base.entries(change.base) if unit in (None, owner[0])]
        owners = [_find_owner(name, present, unit) for name in names]
        packer = Packer(change, base)
        packer.remove(owners)
        return change.add(
            new_manifest(base.version + 1, f"Remove {', '.join(names)}", packer.packs)
        )


def release(location: Location, name: str) -> Manifest:
    from asc_data.store.verify import check_rows

    if not re.fullmatch(RELEASE_NAME, name):
        raise StoreError(f"{name!r} can't name a release. Use a name like 1.0.0 or 1.1.0-rc1.")
    with _changing(location) as (change, base):
        if name in (version.release for version in list_versions(change.base)):
            raise StoreError(
                f"Release {name} exists, and a release never changes. Choose another name, "
                f"or drop it with `asc-data prune --release {name}`."
            )
        if problems := list(check_rows(change.base, base)):
            raise StoreError("\n".join(("These rows can't be released:", *problems)))
        log.info("Compacting %s rows.", f"{base.rows():,}")
        packer = Packer(change, base, thorough=True)
        packer.compact()
        return change.add(new_manifest(base.version + 1, f"Release {name}", packer.packs, name))


@contextmanager
def exporting_releases(location: Location, target: Path) -> Iterator[None]:
    """Copy the releases to `target` after the block, which runs only if that can be done."""
    if target.resolve() in (path.resolve() for path in location if path):
        raise StoreError(f"{target} is the store itself. Name another folder for its releases.")
    with transaction(target) as change:
        releases = _releases(location.read)
        for version in list_versions(target):
            if read_manifest(version) not in releases:
                raise StoreError(
                    f"{target} holds version {version.release or version.number}, which is not "
                    "one of this store's releases. Name a new or empty folder."
                )
        yield
        for manifest in _releases(source := location.current()):
            change.copy(source, manifest)
    (target / LOCK).unlink(missing_ok=True)  # the folder is for shipping


def prune(location: Location, keep: int, releases: Collection[str]) -> tuple[list[int], int]:
    if keep < 1:
        raise StoreError("A store keeps at least its newest version.")
    if not releases and (location.read != location.write or not is_store(location.read)):
        return [], 0  # shipped and published stores hold releases only, and a new one nothing
    if location.read != location.write:
        raise StoreError("Only a store of your own can be pruned. `asc-data init DIR` makes one.")
    with _changing(location) as (change, _):
        versions = list_versions(change.root)
        named = {find_version(change.root, name) for name in releases}
        if versions[-1] in named:
            raise StoreError("The newest version can't be pruned.")
        doomed = named | {version for version in versions[:-keep] if not version.release}
        return sorted(version.number for version in doomed), change.drop(doomed)


@contextmanager
def _changing(location: Location) -> Iterator[tuple[Transaction, Manifest]]:
    """Begin a change to the newest version. A first write takes the shipped release along."""
    if location.write is None:
        raise StoreError(
            "A published dataset can't be changed. Copy it first: "
            "`asc-data init DIR --store hf://OWNER/NAME`."
        )
    with transaction(location.write) as change:
        change.base = location.current()
        is_new = not is_store(change.base)
        if change.base != change.root:
            _copy_store(change.base, change)
        yield change, change.add(empty_manifest()) if is_new else open_manifest(change.base)
    if is_new:
        log.info("Started a new store at %s.", change.root)
    elif change.base != change.root:
        log.info("Copied the shipped release to %s, which is now your store.", change.root)


def _copy_store(source: Path, change: Transaction) -> None:
    for version in list_versions(source):
        change.copy(source, read_manifest(version))


def _releases(root: Path) -> list[Manifest]:
    return [read_manifest(version) for version in list_versions(root) if version.release]


def _find_owner(name: str, present: list[Owner], unit: Unit | None) -> Owner:
    found = [owner for owner in present if owner[1] == name]
    if not found:
        near = suggestion(name, (owner[1] for owner in present))
        raise StoreError(f"The store has no {unit or 'program or trace'} named {name}.{near}")
    if len(found) > 1:
        raise StoreError(f"{name} names both a program and a trace. Choose one with --unit.")
    return found[0]
