"""The only code that opens the host's files for a guest, and it opens them for reading."""

import os
import posixpath
from pathlib import Path

from asc_data.collectors.elf import MAGIC

_LIBRARY_FOLDERS = ("/lib/", "/lib64/", "/usr/lib/", "/usr/lib64/")
_SHARED_OBJECT = b"\x03\x00\x3e\x00"  # e_type and e_machine


class HostBytes:
    """A file that is read slice by slice, so that opening many large ones costs no memory."""

    def __init__(self, path: str) -> None:
        self.path = Path(os.path.realpath(path))
        self._size = self.path.stat().st_size

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, part: slice) -> bytes:
        start, stop, _ = part.indices(self._size)
        with self.path.open("rb") as file:
            file.seek(start)
            return file.read(stop - start)


def find_file(path: str) -> HostBytes | None:
    try:
        data = HostBytes(path)
    except OSError:
        return None
    return data if data.path.is_file() and os.access(data.path, os.R_OK) else None


def find_library(path: str) -> HostBytes | None:
    """The host's x86-64 shared library at `path`, if that is what lies there."""
    if not path.startswith(_LIBRARY_FOLDERS) or ".so" not in posixpath.basename(path):
        return None
    data = find_file(path)
    if data is None or not str(data.path).startswith(_LIBRARY_FOLDERS):
        return None
    return data if data[:4] == MAGIC and data[16:20] == _SHARED_OBJECT else None
