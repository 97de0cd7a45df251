"""The guest's file system: its declared files, shared libraries, and what it writes, in memory."""

import posixpath
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import count
from pathlib import Path

from asc_data.collectors.invocation import Invocation
from asc_data.collectors.machine.linux.calls import USER_ID, CallFailed, Errno
from asc_data.collectors.machine.linux.host import HostBytes, find_file, find_library

HOME = "/home/guest"
_FOLDERS = ("/lib/x86_64-linux-gnu", "/usr/lib/x86_64-linux-gnu", "/tmp", HOME)
_PASSWORD_FILE = f"guest:x:{USER_ID}:{USER_ID}::{HOME}:/bin/sh\n".encode()


class Kind(IntEnum):
    """The value is the file's st_mode."""

    REGULAR = 0o100644
    FOLDER = 0o40755
    PIPE = 0o10600
    NULL = 0o20666


@dataclass
class File:
    inode: int
    kind: Kind
    data: bytes | bytearray | HostBytes = field(repr=False)


def read_library(path: str) -> bytes | None:
    library = find_library(path)
    return None if library is None else library[:]


def absolute(path: str, folder: str = HOME) -> str:
    return "/" + posixpath.normpath(posixpath.join(folder, path)).lstrip("/")


class FileSystem:
    """Paths are absolute and normal. There are no links, owners or permissions."""

    def __init__(self, invocation: Invocation) -> None:
        self._inodes = count(1)
        self._files = {"/": self.new(Kind.FOLDER)}
        self._names: dict[str, set[str]] = {"/": set()}
        self._from_host: dict[Path, File] = {}
        self._package_files = invocation.package_files
        for folder in _FOLDERS:
            self.put(folder, self.new(Kind.FOLDER))
        self.put("/dev/null", self.new(Kind.NULL))
        for path, data in {"/etc/passwd": _PASSWORD_FILE, **invocation.files}.items():
            self.put(absolute(path), self.new(Kind.REGULAR, data))
        for path in sorted(self._package_files):
            self._list(path)

    def new(self, kind: Kind, data: bytes | HostBytes = b"") -> File:
        return File(next(self._inodes), kind, data)

    def find(self, path: str) -> File | None:
        if path in self._files:
            return self._files[path]
        data = find_file(path) if path in self._package_files else find_library(path)
        if data is None:
            return None
        # All names of a library share an inode, or the dynamic linker would load it twice.
        return self._from_host.setdefault(data.path, self.new(Kind.REGULAR, data))

    def existing(self, path: str) -> File:
        if (file := self.find(path)) is None:
            raise CallFailed(Errno.ENOENT)
        return file

    def names_in(self, folder: str) -> list[str]:
        return sorted(self._names.get(folder, ()))

    def put(self, path: str, file: File) -> None:
        self._list(path)
        self._files[path] = file

    def remove(self, path: str) -> None:
        if path not in self._files or path == "/":
            raise CallFailed(Errno.EROFS)
        if self._names.get(path):
            raise CallFailed(Errno.ENOTEMPTY)
        del self._files[path]
        self._names[posixpath.dirname(path)].remove(posixpath.basename(path))

    def _list(self, path: str) -> None:
        """Enter a name in its folder, and make the folders above it."""
        while path != "/":
            path, name = posixpath.split(path)
            self._names.setdefault(path, set()).add(name)
            if path in self._files:
                return
            self._files[path] = self.new(Kind.FOLDER)
