"""All-or-nothing changes to a store's folder.

A writer takes the lock and writes everything into a staging folder. Then it only renames: data
first, the manifest next, which makes the version exist, and the card last. A staging folder that
outlives its writer tells the next one to clean up.
"""

import hashlib
import logging
import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from asc_data.store.card import render_card
from asc_data.store.croissant import render_croissant
from asc_data.store.errors import DamageError, StoreError
from asc_data.store.location import require_store_or_vacant
from asc_data.store.manifest import (
    CARD,
    CROISSANT,
    DATA,
    INDEXES,
    LOCK,
    STAGING,
    VERSIONS,
    Blob,
    Manifest,
    Version,
    is_store_file,
    list_versions,
    read_manifest,
)


class Transaction:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.base = root
        """The store that holds the version being changed: another, on a first write."""
        self.staging = root / STAGING
        self._manifests: list[Manifest] = []
        self.has_touched_store = False

    def write(self, blob: Blob, content: bytes) -> None:
        self._stage(blob.path, content)

    def copy(self, source: Path, manifest: Manifest) -> None:
        """Take over a version of another store."""
        for blob in manifest.blobs():
            if not (self.staging / blob.path).exists():
                self.write(blob, blob.check(source).read_bytes())
        self.add(manifest)

    def add(self, manifest: Manifest) -> Manifest:
        self._stage(manifest.path, manifest.encode())
        self._manifests.append(manifest)
        return manifest

    def holder(self, blob: Blob) -> Path:
        """The folder from which to read `blob`, which may be staged still."""
        return self.staging if (self.staging / blob.path).exists() else self.root

    def drop(self, versions: Collection[Version]) -> int:
        """Delete versions and the files that only they use. Return the bytes freed."""
        unused = _unused_files(self.root, without=versions)
        doomed = [*(version.path for version in versions), *unused]
        freed = sum(path.lstat().st_size for path in doomed)
        self.has_touched_store = True
        for version in versions:
            version.path.unlink()
        _sync(self.root / VERSIONS)
        for path in unused:
            path.unlink()
        return freed

    def finish(self) -> None:
        if self._manifests:
            self._stage_descriptions(self._manifests[-1])
            self.has_touched_store = True
            self._move({blob.path for manifest in self._manifests for blob in manifest.blobs()})
            for manifest in self._manifests:
                self._move({manifest.path})
            self._move({CARD, CROISSANT})

    def recover(self) -> None:
        """Undo or complete what an interrupted writer left."""
        _empty(self.staging)
        with suppress(DamageError):  # with a manifest unreadable, no file is known to be unused
            for path in _unused_files(self.root, without=[]):
                path.unlink()
        if versions := list_versions(self.root):
            self._stage_descriptions(read_manifest(versions[-1]))
            self._move({CARD, CROISSANT})

    def _stage_descriptions(self, manifest: Manifest) -> None:
        self._stage(CARD, render_card(manifest).encode())
        self._stage(CROISSANT, render_croissant(manifest))

    def _stage(self, name: str, content: bytes) -> None:
        path = self.staging / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())

    def _move(self, names: set[str]) -> None:
        staged = sorted(name for name in names if (self.staging / name).exists())
        for name in staged:
            target = self.root / name
            _require_inside(self.root, target.parent)
            target.parent.mkdir(parents=True, exist_ok=True)
            (self.staging / name).replace(target)
        for folder in {folder for name in staged for folder in Path(name).parents}:
            _sync(self.root / folder)


@contextmanager
def transaction(root: Path) -> Iterator[Transaction]:
    """Change the store at `root`, or start one there."""
    change = Transaction(root)
    is_new = not root.exists()
    require_store_or_vacant(root)
    try:
        root.mkdir(parents=True, exist_ok=True)
        with _locked(root):
            _require_inside(root, change.staging)
            if change.staging.exists():
                change.recover()
            with suppress(OSError):  # prune stages nothing, and has to work on a full disk
                change.staging.mkdir(exist_ok=True)
            try:
                yield change
                change.finish()
            except BaseException:
                with suppress(OSError, StoreError):  # or else the next writer cleans up
                    if change.has_touched_store:
                        change.recover()
                    shutil.rmtree(change.staging)
                    if is_new and not list_versions(root):
                        shutil.rmtree(root)
                raise
            shutil.rmtree(change.staging, ignore_errors=True)
    except OSError as error:
        raise StoreError(f"Can't write to {root}: {error.strerror or error}.") from error


def blob_of(content: bytes) -> Blob:
    return Blob(hashlib.sha256(content).hexdigest(), len(content))


@contextmanager
def _locked(root: Path) -> Iterator[None]:
    lock = FileLock(root / LOCK)
    try:
        lock.acquire(timeout=5)
    except Timeout:
        logging.getLogger("asc_data").info("Waiting for another writer of %s.", root)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _require_inside(root: Path, folder: Path) -> None:
    if folder.resolve() != root.resolve() / folder.relative_to(root):
        raise StoreError(f"{folder} is reached through a link. A store writes only its own files.")


def _unused_files(root: Path, without: Collection[Version]) -> list[Path]:
    """Files of our naming that no version uses, once those in `without` are gone."""
    kept = set(list_versions(root)) - set(without)
    used = {root / blob.path for version in kept for blob in read_manifest(version).blobs()}
    present = [*root.glob(f"{DATA}/*/*/*"), *root.glob(f"{INDEXES}/*")]
    ours = (path for path in present if is_store_file(path.relative_to(root).as_posix()))
    unused = [path for path in ours if path not in used]
    for folder in {root / VERSIONS, *(path.parent for path in unused)}:
        _require_inside(root, folder)
    return unused


def _empty(folder: Path) -> None:
    for path in folder.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()


def _sync(folder: Path) -> None:
    """Make a folder's entries survive a power cut. Windows can't open a folder."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
