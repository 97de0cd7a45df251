"""System calls on files and descriptors."""

import posixpath
import struct
from dataclasses import dataclass

from asc_data.collectors.invocation import MIB, GuestError, Invocation
from asc_data.collectors.machine.linux.calls import CallFailed, Errno, signed, system_call
from asc_data.collectors.machine.linux.files import HOME, File, FileSystem, absolute
from asc_data.collectors.machine.memory import Memory

BOOT_TIME = 1_700_000_000
_AT_CWD = -100
_CREATE, _EXCLUSIVE, _TRUNCATE, _APPEND, _DIRECTORY = 0o100, 0o200, 0o1000, 0o2000, 0o200000
_MAX_DESCRIPTORS = 1024


@dataclass
class OpenFile:
    file: File
    path: str
    flags: int
    position: int = 0


class FileCalls:
    def __init__(self, invocation: Invocation, memory: Memory, output_limit: int) -> None:
        self._memory = memory
        self._files = FileSystem(invocation)
        self._folder = HOME
        self._output_limit = self._output_left = output_limit
        self.stdout, self.stderr = File(b"", 2, is_stream=True), File(b"", 3, is_stream=True)
        self._open = {
            0: OpenFile(File(invocation.stdin, 1), "/dev/stdin", 0),
            1: OpenFile(self.stdout, "/dev/stdout", 1),
            2: OpenFile(self.stderr, "/dev/stderr", 1),
        }

    def opened(self, descriptor: int) -> OpenFile:
        if (found := self._open.get(signed(descriptor, 32))) is None:
            raise CallFailed(Errno.EBADF)
        return found

    @system_call(0)
    def read(self, descriptor: int, buffer: int, size: int) -> int:
        opened = self.opened(descriptor)
        count = self.pread(descriptor, buffer, size, opened.position)
        opened.position += count
        return count

    @system_call(17)
    def pread(self, descriptor: int, buffer: int, size: int, position: int) -> int:
        opened = self.opened(descriptor)
        if opened.file.is_folder:
            raise CallFailed(Errno.EISDIR)
        if opened.flags & 3 == 1:
            raise CallFailed(Errno.EBADF)
        data = bytes(opened.file.data[position : position + size])
        self._memory.write(buffer, data)
        return len(data)

    @system_call(1)
    def write(self, descriptor: int, buffer: int, size: int) -> int:
        opened = self.opened(descriptor)
        if opened.flags & _APPEND or opened.file.is_stream:
            opened.position = len(opened.file.data)
        opened.position += self.pwrite(descriptor, buffer, size, opened.position)
        return size

    @system_call(18)
    def pwrite(self, descriptor: int, buffer: int, size: int, position: int) -> int:
        opened = self.opened(descriptor)
        if opened.flags & 3 == 0:
            raise CallFailed(Errno.EBADF)
        data = self._memory.read(buffer, size)
        if opened.path != "/dev/null":
            self._grow(opened.file, position + size)[position : position + size] = data
        return size

    @system_call(19)
    def readv(self, descriptor: int, vectors: int, count: int) -> int:
        return sum(self.read(descriptor, *vector) for vector in self._vectors(vectors, count))

    @system_call(20)
    def writev(self, descriptor: int, vectors: int, count: int) -> int:
        return sum(self.write(descriptor, *vector) for vector in self._vectors(vectors, count))

    @system_call(2)
    def open(self, path: int, flags: int) -> int:
        return self.openat(_AT_CWD, path, flags)

    @system_call(257)
    def openat(self, folder: int, path: int, flags: int) -> int:
        name = self._path(folder, path)
        file = self._files.find(name)
        if file is None:
            if not flags & _CREATE:
                raise CallFailed(Errno.ENOENT)
            self._existing(posixpath.dirname(name))
            self._spend(4096)
            file = self._files.create(name, b"")
        elif flags & _CREATE and flags & _EXCLUSIVE:
            raise CallFailed(Errno.EEXIST)
        if flags & _DIRECTORY and not file.is_folder:
            raise CallFailed(Errno.ENOTDIR)
        if flags & 3 and file.is_folder:
            raise CallFailed(Errno.EISDIR)
        if flags & _TRUNCATE:
            file.data = b""
        return self._install(OpenFile(file, name, flags))

    @system_call(3)
    def close(self, descriptor: int) -> int:
        self.opened(descriptor)
        del self._open[signed(descriptor, 32)]
        return 0

    @system_call(8)
    def lseek(self, descriptor: int, offset: int, whence: int) -> int:
        opened = self.opened(descriptor)
        if opened.file.is_stream:
            raise CallFailed(Errno.ESPIPE)
        origins = {0: 0, 1: opened.position, 2: len(opened.file.data)}
        if whence not in origins or not 0 <= origins[whence] + signed(offset) < 2**63:
            raise CallFailed(Errno.EINVAL)
        opened.position = origins[whence] + signed(offset)
        return opened.position

    @system_call(4, 6)
    def stat(self, path: int, buffer: int) -> int:
        return self.fstatat(_AT_CWD, path, buffer)

    @system_call(5)
    def fstat(self, descriptor: int, buffer: int) -> int:
        return self._describe(self.opened(descriptor).file, buffer)

    @system_call(262)
    def fstatat(self, folder: int, path: int, buffer: int) -> int:
        if not self._memory.read_string(path):
            return self.fstat(folder, buffer)
        return self._describe(self._existing(self._path(folder, path)), buffer)

    @system_call(21)
    def access(self, path: int) -> int:
        return self.faccessat(_AT_CWD, path)

    @system_call(269, 439)
    def faccessat(self, folder: int, path: int) -> int:
        self._existing(self._path(folder, path))
        return 0

    @system_call(89)
    def readlink(self, path: int) -> int:
        self.access(path)
        raise CallFailed(Errno.EINVAL)

    @system_call(87)
    def unlink(self, path: int) -> int:
        self.access(path)
        self._files.put(self._path(_AT_CWD, path), None)
        return 0

    @system_call(82)
    def rename(self, old: int, new: int) -> int:
        file = self._existing(self._path(_AT_CWD, old))
        self.unlink(old)
        self._files.put(self._path(_AT_CWD, new), file)
        return 0

    @system_call(77)
    def ftruncate(self, descriptor: int, size: int) -> int:
        del self._grow(self.opened(descriptor).file, size)[size:]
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
        self.access(path)
        self._folder = self._path(_AT_CWD, path)
        return 0

    @system_call(217)
    def getdents(self, descriptor: int, buffer: int, size: int) -> int:
        opened, entries = self.opened(descriptor), b""
        for name in self._files.names_in(opened.path)[opened.position :]:
            text = name.encode(errors="surrogateescape")
            length = (len(text) + 27) & -8
            if len(entries) + length > size:
                break
            opened.position += 1
            entries += (struct.pack("<QQHB", 1, opened.position, length, 0) + text).ljust(
                length, b"\0"
            )
        self._memory.write(buffer, entries)
        return len(entries)

    @system_call(32)
    def dup(self, descriptor: int) -> int:
        return self._install(self.opened(descriptor))

    @system_call(33, 292)
    def dup2(self, descriptor: int, new: int) -> int:
        if new >= _MAX_DESCRIPTORS:
            raise CallFailed(Errno.EBADF)
        self._open[new] = self.opened(descriptor)
        return new

    @system_call(72)
    def fcntl(self, descriptor: int, command: int, argument: int) -> int:
        opened = self.opened(descriptor)
        if command in (0, 1030):  # F_DUPFD, F_DUPFD_CLOEXEC
            return self._install(opened, argument)
        return opened.flags if command == 3 else 0  # F_GETFL

    @system_call(16)
    def ioctl(self, descriptor: int) -> int:
        self.opened(descriptor)
        raise CallFailed(Errno.ENOTTY)

    def _path(self, folder: int, path: int) -> str:
        name = self._memory.read_string(path).decode(errors="surrogateescape")
        if not name:
            raise CallFailed(Errno.ENOENT)
        here = signed(folder, 32) == _AT_CWD or name.startswith("/")
        return absolute(name, self._folder if here else self.opened(folder).path)

    def _existing(self, path: str) -> File:
        if (file := self._files.find(path)) is None:
            raise CallFailed(Errno.ENOENT)
        return file

    def _install(self, opened: OpenFile, lowest: int = 0) -> int:
        for descriptor in range(lowest, _MAX_DESCRIPTORS):
            if descriptor not in self._open:
                self._open[descriptor] = opened
                return descriptor
        raise CallFailed(Errno.EMFILE)

    def _vectors(self, vectors: int, count: int) -> list[tuple[int, int]]:
        if count > 1024:
            raise CallFailed(Errno.EINVAL)
        return list(struct.iter_unpack("<QQ", self._memory.read(vectors, 16 * count)))

    def _describe(self, file: File, buffer: int) -> int:
        mode = 0o40755 if file.is_folder else 0o10600 if file.is_stream else 0o100644
        size = 0 if file.is_stream else len(file.data)
        identity = struct.pack("<QQQIII4xQ", 1, file.inode, 1, mode, 1000, 1000, 0)
        extent = struct.pack("<qqq", size, 4096, (size + 511) // 512)
        self._memory.write(
            buffer, identity + extent + struct.pack("<q8x", BOOT_TIME) * 3 + bytes(24)
        )
        return 0

    def _grow(self, file: File, size: int) -> bytearray:
        missing = max(size - len(file.data), 0)
        self._spend(missing)
        if not isinstance(file.data, bytearray):
            file.data = bytearray(file.data)
        file.data += bytes(missing)
        return file.data

    def _spend(self, size: int) -> None:
        self._output_left -= size
        if self._output_left < 0:
            raise GuestError(
                f"The program passed the output limit of {self._output_limit / MIB:g} MiB. "
                "Raise it with --max-output."
            )
