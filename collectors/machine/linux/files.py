"""The guest's file system: its declared files, shared libraries, and what it writes, in memory."""

import posixpath
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from asc_data.collectors.elf import MAGIC
from asc_data.collectors.invocation import Invocation

HOME = "/home/guest"
_LIBRARY_FOLDERS = ("/lib/", "/lib64/", "/usr/lib/", "/usr/lib64/")
_SHARED_OBJECT = b"\x03\x00\x3e\x00"  # e_type and e_machine


@dataclass
class File:
    data: bytes | bytearray = field(repr=False)
    inode: int
    is_folder: bool = False
    is_stream: bool = False


def read_library(path: str) -> bytes | None:
    """The host's x86-64 shared library at `path`, if that is what lies there."""
    if not path.startswith(_LIBRARY_FOLDERS) or ".so" not in posixpath.basename(path):
        return None
    try:
        real = Path(path).resolve()
        if not str(real).startswith(_LIBRARY_FOLDERS) or not real.is_file():
            return None
        data = real.read_bytes()
    except OSError:
        return None
    return data if data.startswith(MAGIC) and data[16:20] == _SHARED_OBJECT else None


def absolute(path: str, folder: str = HOME) -> str:
    return "/" + posixpath.normpath(posixpath.join(folder, path)).lstrip("/")


@cache
def _folders_of(paths: frozenset[str]) -> frozenset[str]:
    folders = {"/"}
    for path in paths:
        while (path := posixpath.dirname(path)) not in folders:
            folders.add(path)
    return frozenset(folders)


class FileSystem:
    def __init__(self, invocation: Invocation) -> None:
        self._package_files = invocation.package_files
        self._files: dict[str, File | None] = {}
        for path, data in invocation.files.items():
            self.create(absolute(path), data)
        self.create("/dev/null", b"").is_stream = True
        always = ("/lib/x86_64-linux-gnu/.", "/usr/lib/x86_64-linux-gnu/.", "/tmp/.", f"{HOME}/.")
        self._folders = _folders_of(frozenset((*self._files, *always)))
        self._folders |= _folders_of(self._package_files)

    def find(self, path: str) -> File | None:
        if path not in self._files:
            if path in self._folders:
                self.create(path, b"").is_folder = True
            elif path in self._package_files and Path(path).is_file():
                self.create(path, Path(path).read_bytes())
            elif (library := read_library(path)) is not None:
                self.create(path, library)
        return self._files.get(path)

    def create(self, path: str, data: bytes) -> File:
        file = self._files[path] = File(data, inode=len(self._files) + 10)
        return file

    def put(self, path: str, file: File | None) -> None:
        self._files[path] = file

    def names_in(self, folder: str) -> list[str]:
        paths = {*self._files, *self._folders, *self._package_files} - {"/"}
        return sorted(
            posixpath.basename(path)
            for path in paths
            if posixpath.dirname(path) == folder and self._files.get(path, True)
        )
