"""Reads the files that travel with a program."""

import hashlib
import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from asc_data.collectors.invocation import MIB
from asc_data.collectors.manifest import ManifestError, check_path
from asc_data.schema.errors import AscDataError

MAX_FILE_MIB = 256
MAX_FOLDER_MIB = 16

_DPKG_CHECKSUMS = Path("/var/lib/dpkg/info")
_SYSTEM_FOLDERS = ("/usr/bin", "/usr/sbin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/bin")
_HEADER = re.compile(
    rb'(?m)(?:^|\r|\xef\xbb\xbf)[ \t]*+#[ \t]*+(?:include[ \t]*+"([^"\n\0]{1,200})"'
    rb'|define[ \t]++\w++[ \t]++"([^"\n\0]{1,200}\.h(?:pp)?)")'
)


def read_file(path: Path) -> bytes:
    """A file that the user named."""
    if not path.is_file():
        raise AscDataError(
            f"{path} {'is not a regular file' if path.exists() else 'does not exist'}."
        )
    if path.stat().st_size > MAX_FILE_MIB * MIB:
        raise AscDataError(f"{path} is larger than the limit of {MAX_FILE_MIB} MiB.")
    return path.read_bytes()


class Folder:
    """An untrusted folder, which gives only its own files."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._read: dict[str, bytes] = {}
        self._room = MAX_FOLDER_MIB * MIB

    def find(self, name: str) -> bytes | None:
        if name in self._read:
            return self._read[name]
        try:
            path = self.path / check_path(name)
        except ValueError as error:
            raise ManifestError(f"{self.path}: {error}.") from error
        if not Path(os.path.realpath(path)).is_relative_to(self.path.resolve()):
            raise ManifestError(f"{path} is a link that leads outside the program's folder.")
        if not path.is_file():
            return None
        self._room -= path.stat().st_size
        if self._room < 0:
            raise ManifestError(f"{self.path} holds more than the limit of {MAX_FOLDER_MIB} MiB.")
        return self._read.setdefault(name, path.read_bytes())

    def read(self, name: str) -> bytes:
        content = self.find(name)
        if content is None:
            raise ManifestError(f"{self.path} has no file {name}.")
        return content


def with_headers(
    sources: dict[str, bytes], find: Callable[[str], bytes | None]
) -> dict[str, bytes]:
    """The sources, and every file that they include in quotes and `find` knows."""
    files = dict(sources)
    unread = list(files)
    for including in unread:
        for match in _HEADER.finditer(files[including]):
            name = os.path.normpath(Path(including).parent / os.fsdecode(match[1] or match[2]))
            if name not in files and (content := find(name)) is not None:
                files[name] = content
                unread.append(name)
    return files


def source_with_headers(path: Path) -> tuple[str, dict[str, bytes]]:
    """A user's own source file and its headers, named from the deepest folder that holds them."""

    def find(name: str) -> bytes | None:
        header = path.parent / name
        return read_file(header) if not Path(name).is_absolute() and header.is_file() else None

    found = with_headers({path.name: read_file(path)}, find)
    places = {name: os.path.normpath(path.parent.resolve() / name) for name in found}
    root = os.path.commonpath([Path(place).parent for place in places.values()])
    files = {os.path.relpath(places[name], root): content for name, content in found.items()}
    return next(iter(files)), files


def named_files(arguments: Iterable[str]) -> dict[str, bytes]:
    """The files that a user's command line names, alone or as in --data=FILE."""
    names = (name for word in arguments for name in (word, word.partition("=")[2]))
    # os.path.isfile, unlike Path's, takes a word that is too long to be a name.
    return {name: read_file(Path(name)) for name in names if os.path.isfile(name)}  # noqa: PTH113


def owning_package(binary: bytes) -> str | None:
    """The Debian package that installed these very bytes, wherever they have been copied to."""
    checksum = hashlib.md5(binary, usedforsecurity=False).hexdigest().encode()
    for listing in sorted(_DPKG_CHECKSUMS.glob("*.md5sums")):
        if checksum in listing.read_bytes():
            return listing.stem.partition(":")[0]
    return None


def in_system_folder(path: Path) -> bool:
    return any(path.resolve().is_relative_to(folder) for folder in _SYSTEM_FOLDERS)
