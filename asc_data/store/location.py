"""Which store a command uses."""

import os
from pathlib import Path
from typing import NamedTuple

from asc_data.store.errors import StoreError
from asc_data.store.manifest import list_versions

HUB_PREFIX = "hf://"
_PACKAGE = Path(__file__).absolute().parents[1]


class Location(NamedTuple):
    read: Path
    write: Path | None
    """Elsewhere for the shipped release, which is copied first; None for a published dataset."""


def locate(given: str | os.PathLike[str] | None, version: str | int | None) -> Location:
    name = os.environ.get("ASC_DATA_STORE") or None if given is None else os.fspath(given)
    if name is None:
        return _default_location()
    if name.startswith(HUB_PREFIX):
        from asc_data.store.hub import download

        return Location(download(name, version), None)
    path = Path(name).expanduser().absolute()
    if not list_versions(path):
        raise StoreError(
            f"There is no store at {path}{' (from $ASC_DATA_STORE)' if given is None else ''}. "
            "`asc-data init DIR` makes one; a published dataset is named hf://OWNER/NAME."
        )
    return Location(path, path)


def shipped_release() -> Path:
    # An editable install can't import a data folder, so both places are found by path.
    for path in (_PACKAGE / "release", _PACKAGE.parent / "asc-ip"):
        if list_versions(path):
            return path
    raise StoreError(
        "This copy of asc-data has no released data. Start a store with "
        "`asc-data init asc-ip-local --empty`, or name one with --store."
    )


def _default_location() -> Location:
    here = Path.cwd()
    local, plain = here / "asc-ip-local", here / "asc-ip"
    in_clone = (here / "pyproject.toml").is_file() and (here / "asc_data").is_dir()
    if list_versions(local):
        return Location(local, local)
    return Location(
        plain if list_versions(plain) else shipped_release(), local if in_clone else plain
    )
