"""Which store a command uses."""

import os
from pathlib import Path
from typing import NamedTuple

from asc_data.store.card import card_version
from asc_data.store.errors import StoreError
from asc_data.store.manifest import (
    CARD,
    LOCK,
    STAGING,
    VERSIONS,
    Manifest,
    find_version,
    list_versions,
    read_manifest,
)

_PACKAGE = Path(__file__).absolute().parents[1]


class Location(NamedTuple):
    read: Path
    write: Path | None
    """Elsewhere for the shipped release, which is copied first; None for a published dataset."""

    def current(self) -> Path:
        """Where the newest version is: in the copy, once anyone has made it."""
        return self.write if self.write and is_store(self.write) else self.read


def locate(
    given: str | os.PathLike[str] | None, version: str | int | None = None, *, create: bool = False
) -> Location:
    name = (os.environ.get("ASC_DATA_STORE") or None) if given is None else os.fspath(given)
    if name is None:
        return _default_location()
    # Only an explicit prefix reaches the network, so a mistyped path never does.
    if name.startswith("hf://"):
        from asc_data.store.hub import download

        return Location(download(name, version), None)
    path = Path(name).expanduser().absolute()
    if not is_store(path):
        if not create:
            raise StoreError(
                f"There is no store at {path}{' (from $ASC_DATA_STORE)' if given is None else ''}. "
                "`asc-data init DIR` makes one; a published dataset is named hf://OWNER/NAME."
            )
        require_store_or_vacant(path)
    return Location(path, path)


def open_manifest(root: Path, version: str | int | None = None) -> Manifest:
    if version is not None:
        return read_manifest(find_version(root, version))
    # A writer renews the card after the manifest, so a card read first is never ahead of it.
    described = card_version(root)
    versions = list_versions(root)
    if not versions or (described or 0) > versions[-1].number:
        raise StoreError(
            f"The manifest of version {described} is missing from {root / VERSIONS}. Restore it, "
            f"or delete {CARD} to go back to the newest version that is left."
        )
    return read_manifest(versions[-1])


def shipped_release() -> Path:
    # An editable install can't import a data folder, so both places are found by path.
    for path in (_PACKAGE / "release", _PACKAGE.parent / "asc-ip"):
        if is_store(path):
            return path
    raise StoreError(
        "This copy of asc-data has no released data. Start a store with "
        "`asc-data init asc-ip-local --empty`, or name one with --store."
    )


def is_store(path: Path) -> bool:
    return card_version(path) is not None or bool(list_versions(path))


def require_store_or_vacant(root: Path) -> None:
    if root.is_file():
        raise StoreError(f"{root} is a file. A new store needs a new or empty folder.")
    names = {path.name for path in root.iterdir()} if root.is_dir() else set()
    if names - {LOCK, ".git"} and STAGING not in names and not list_versions(root):
        raise StoreError(f"{root} holds other files. A new store needs a new or empty folder.")


def _default_location() -> Location:
    here = Path.cwd()
    local, plain = here / "asc-ip-local", here / "asc-ip"
    if is_store(local):
        return Location(local, local)
    in_clone = (here / "pyproject.toml").is_file() and (here / "asc_data").is_dir()
    return Location(plain if is_store(plain) else shipped_release(), local if in_clone else plain)
