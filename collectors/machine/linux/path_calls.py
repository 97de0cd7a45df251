"""System calls that name files and folders."""

import posixpath
import struct

from asc_data.collectors.machine.linux.budget import Budget
from asc_data.collectors.machine.linux.calls import (
    BOOT_TIME,
    USER_ID,
    CallFailed,
    Errno,
    signed,
    system_call,
)
from asc_data.collectors.machine.linux.descriptors import WRITE_ONLY, Descriptors, OpenFile
from asc_data.collectors.machine.linux.files import HOME, File, FileSystem, Kind, absolute
from asc_data.collectors.machine.linux.host import HostBytes
from asc_data.collectors.machine.memory import Memory

_AT_CWD, _AT_REMOVE_FOLDER = -100, 0x200
_CREATE, _EXCLUSIVE, _TRUNCATE, _DIRECTORY = 0o100, 0o200, 0o1000, 0o200000
_PATH_MAX = 4096
_STANDARD_STREAMS = {"/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}


class PathCalls:
    def __init__(
        self, memory: Memory, files: FileSystem, descriptors: Descriptors, budget: Budget
    ) -> None:
        self._memory, self._files, self._open, self._budget = memory, files, descriptors, budget
        self._folder = HOME

    @system_call(2)
    def open(self, path: int, flags: int) -> int:
        return self.openat(_AT_CWD, path, flags)

    @system_call(85)
    def creat(self, path: int) -> int:
        return self.open(path, WRITE_ONLY | _CREATE | _TRUNCATE)

    @system_call(257)
    def openat(self, folder: int, path: int, flags: int) -> int:
        name = self._path(folder, path)
        if name in _STANDARD_STREAMS:
            return self._open.add(self._open[_STANDARD_STREAMS[name]])
        if flags & _CREATE and (flags & _EXCLUSIVE or self._files.find(name) is None):
            self._create(name, self._files.new(Kind.REGULAR))
        file = self._files.existing(name)
        opened = OpenFile(file, flags, name)
        if flags & _DIRECTORY and file.kind != Kind.FOLDER:
            raise CallFailed(Errno.ENOTDIR)
        if opened.writable:
            if file.kind == Kind.FOLDER:
                raise CallFailed(Errno.EISDIR)
            if isinstance(file.data, HostBytes):
                raise CallFailed(Errno.EROFS)
            if flags & _TRUNCATE:
                file.data = b""
        return self._open.add(opened)

    @system_call(4, 6)
    def stat(self, path: int, buffer: int) -> int:
        return self._describe(self._files.existing(self._path(_AT_CWD, path)), buffer)

    @system_call(5)
    def fstat(self, descriptor: int, buffer: int) -> int:
        return self._describe(self._open[descriptor].file, buffer)

    @system_call(262)
    def fstatat(self, folder: int, path: int, buffer: int) -> int:
        if not self._memory.read_string(path):
            return self.fstat(folder, buffer)
        return self._describe(self._files.existing(self._path(folder, path)), buffer)

    @system_call(21, 90)  # and chmod
    def access(self, path: int) -> int:
        return self.faccessat(_AT_CWD, path)

    @system_call(269, 439)
    def faccessat(self, folder: int, path: int) -> int:
        self._files.existing(self._path(folder, path))
        return 0

    @system_call(89)
    def readlink(self, path: int) -> int:
        return self.readlinkat(_AT_CWD, path)

    @system_call(267)
    def readlinkat(self, folder: int, path: int) -> int:
        self.faccessat(folder, path)
        raise CallFailed(Errno.EINVAL)

    @system_call(83)
    def mkdir(self, path: int) -> int:
        return self.mkdirat(_AT_CWD, path)

    @system_call(258)
    def mkdirat(self, folder: int, path: int) -> int:
        self._create(self._path(folder, path), self._files.new(Kind.FOLDER))
        return 0

    @system_call(84)
    def rmdir(self, path: int) -> int:
        return self.unlinkat(_AT_CWD, path, _AT_REMOVE_FOLDER)

    @system_call(87)
    def unlink(self, path: int) -> int:
        return self.unlinkat(_AT_CWD, path, 0)

    @system_call(263)
    def unlinkat(self, folder: int, path: int, flags: int) -> int:
        self._remove(self._path(folder, path), is_folder=bool(flags & _AT_REMOVE_FOLDER))
        return 0

    @system_call(82)
    def rename(self, old: int, new: int) -> int:
        source, target = self._path(_AT_CWD, old), self._path(_AT_CWD, new)
        file = self._files.existing(source)
        if file.kind == Kind.FOLDER or isinstance(file.data, HostBytes):
            raise CallFailed(Errno.EXDEV)  # callers then copy, as between two disks
        if source != target:
            if self._files.find(target):
                self._remove(target, is_folder=False)
            self._create(target, file)
            self._files.remove(source)
        return 0

    @system_call(79)
    def getcwd(self, buffer: int, size: int) -> int:
        name = self._folder.encode(errors="surrogateescape") + b"\0"
        if len(name) > size:
            raise CallFailed(Errno.ERANGE)
        self._memory.write(buffer, name)
        return len(name)

    @system_call(80)
    def chdir(self, path: int) -> int:
        self._folder = self._require_folder(self._path(_AT_CWD, path))
        return 0

    @system_call(81)
    def fchdir(self, descriptor: int) -> int:
        self._folder = self._require_folder(self._open[descriptor].path)
        return 0

    @system_call(217)
    def getdents(self, descriptor: int, buffer: int, size: int) -> int:
        opened, entries = self._open[descriptor], bytearray()
        if opened.file.kind != Kind.FOLDER:
            raise CallFailed(Errno.ENOTDIR)
        if opened.position == 0:
            opened.listing = [".", "..", *self._files.names_in(opened.path)]
            self._budget.handle(len(opened.listing))
        while opened.position < len(opened.listing):
            self._budget.handle(1)
            text = opened.listing[opened.position].encode(errors="surrogateescape")
            length = (len(text) + 27) & -8
            if len(entries) + length > size:
                if not entries:
                    raise CallFailed(Errno.EINVAL)
                break
            opened.position += 1
            header = struct.pack("<QQHB", 1, opened.position, length, 0)
            entries += (header + text).ljust(length, b"\0")
        self._memory.write(buffer, bytes(entries))
        return len(entries)

    def _path(self, folder: int, path: int) -> str:
        name = self._memory.read_string(path).decode(errors="surrogateescape")
        if not name:
            raise CallFailed(Errno.ENOENT)
        here = signed(folder, 32) == _AT_CWD or name.startswith("/")
        whole = absolute(name, self._folder if here else self._open[folder].path)
        if max(len(name), len(whole)) >= _PATH_MAX:
            raise CallFailed(Errno.ENAMETOOLONG)
        self._budget.handle(whole.count("/"))  # the host walks a library's path part by part
        return whole

    def _require_folder(self, path: str) -> str:
        if self._files.existing(path).kind != Kind.FOLDER:
            raise CallFailed(Errno.ENOTDIR)
        return path

    def _create(self, path: str, file: File) -> None:
        if self._files.find(path):
            raise CallFailed(Errno.EEXIST)
        self._require_folder(posixpath.dirname(path))
        self._budget.keep(_PATH_MAX)
        self._files.put(path, file)

    def _remove(self, path: str, *, is_folder: bool) -> None:
        if (self._files.existing(path).kind == Kind.FOLDER) != is_folder:
            raise CallFailed(Errno.ENOTDIR if is_folder else Errno.EISDIR)
        self._files.remove(path)

    def _describe(self, file: File, buffer: int) -> int:
        size = len(file.data) if file.kind == Kind.REGULAR else 0
        identity = struct.pack("<QQQIII4xQ", 1, file.inode, 1, file.kind, USER_ID, USER_ID, 0)
        extent = struct.pack("<qqq", size, 4096, (size + 511) // 512)
        times = struct.pack("<q8x", BOOT_TIME) * 3
        self._memory.write(buffer, identity + extent + times + bytes(24))
        return 0
