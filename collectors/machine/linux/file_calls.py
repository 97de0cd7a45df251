"""System calls on open files."""

import struct

from asc_data.collectors.machine.linux.budget import Budget
from asc_data.collectors.machine.linux.calls import CallFailed, Errno, signed, system_call
from asc_data.collectors.machine.linux.descriptors import (
    READ_ONLY,
    WRITE_ONLY,
    Descriptors,
    OpenFile,
)
from asc_data.collectors.machine.linux.files import File, FileSystem, Kind
from asc_data.collectors.machine.memory import READ, BadAddress, Memory

_APPEND, _NO_WAIT = 0o2000, 0o4000
_F_DUPFD, _F_GETFL, _F_SETFL, _F_GETLK, _F_DUPFD_CLOEXEC = 0, 3, 4, 5, 1030
_F_UNLCK = 2
_MAX_VECTORS = 1024


class FileCalls:
    def __init__(
        self, memory: Memory, files: FileSystem, descriptors: Descriptors, budget: Budget
    ) -> None:
        self._memory, self._files, self._open, self._budget = memory, files, descriptors, budget

    @system_call(0)
    def read(self, descriptor: int, buffer: int, size: int) -> int:
        opened = self._open[descriptor]
        count = self._read(opened, buffer, size, opened.position)
        if size and not count and opened.file.kind == Kind.PIPE and opened.flags & _NO_WAIT:
            raise CallFailed(Errno.EAGAIN)
        opened.position += count
        return count

    @system_call(17)
    def pread(self, descriptor: int, buffer: int, size: int, position: int) -> int:
        return self._read(self._seekable(descriptor, signed(position)), buffer, size, position)

    @system_call(1)
    def write(self, descriptor: int, buffer: int, size: int) -> int:
        opened = self._open[descriptor]
        appends = opened.flags & _APPEND or opened.file.kind == Kind.PIPE
        position = len(opened.file.data) if appends else opened.position
        opened.position = position + self._write(opened, buffer, size, position)
        return size

    @system_call(18)
    def pwrite(self, descriptor: int, buffer: int, size: int, position: int) -> int:
        return self._write(self._seekable(descriptor, signed(position)), buffer, size, position)

    @system_call(19)
    def readv(self, descriptor: int, vectors: int, count: int) -> int:
        return sum(self.read(descriptor, *vector) for vector in self._vectors(vectors, count))

    @system_call(20)
    def writev(self, descriptor: int, vectors: int, count: int) -> int:
        return sum(self.write(descriptor, *vector) for vector in self._vectors(vectors, count))

    @system_call(8)
    def lseek(self, descriptor: int, offset: int, whence: int) -> int:
        opened = self._open[descriptor]
        origins = (0, opened.position, len(opened.file.data))
        if whence >= len(origins):
            raise CallFailed(Errno.EINVAL)
        position = origins[whence] + signed(offset)
        self._seekable(descriptor, position).position = position
        return position

    @system_call(77)
    def ftruncate(self, descriptor: int, size: int) -> int:
        opened = self._open[descriptor]
        if signed(size) < 0 or not opened.writable or opened.file.kind != Kind.REGULAR:
            raise CallFailed(Errno.EINVAL)
        del self._grow(opened.file, size)[size:]
        return 0

    @system_call(3)
    def close(self, descriptor: int) -> int:
        del self._open[descriptor]
        return 0

    @system_call(22)
    def pipe(self, buffer: int) -> int:
        return self.pipe2(buffer, 0)

    @system_call(293)
    def pipe2(self, buffer: int, flags: int) -> int:
        """A pipe never fills, and reads as ended when empty: nothing else could write to it."""
        file = self._files.new(Kind.PIPE)
        ends = [self._open.add(OpenFile(file, flags | mode)) for mode in (READ_ONLY, WRITE_ONLY)]
        self._memory.write(buffer, struct.pack("<ii", *ends))
        return 0

    @system_call(32)
    def dup(self, descriptor: int) -> int:
        return self._open.add(self._open[descriptor])

    @system_call(33, 292)
    def dup2(self, descriptor: int, new: int) -> int:
        self._open[new] = self._open[descriptor]
        return new

    @system_call(72)
    def fcntl(self, descriptor: int, command: int, argument: int) -> int:
        opened = self._open[descriptor]
        if command in (_F_DUPFD, _F_DUPFD_CLOEXEC):
            return self._open.add(opened, argument)
        if command == _F_SETFL:
            opened.flags ^= (opened.flags ^ argument) & (_APPEND | _NO_WAIT)
        elif command == _F_GETLK:
            self._memory.write(argument, struct.pack("<h", _F_UNLCK))
        return opened.flags if command == _F_GETFL else 0

    @system_call(16)
    def ioctl(self, descriptor: int) -> int:
        raise CallFailed(Errno.ENOTTY if descriptor in self._open else Errno.EBADF)

    def _read(self, opened: OpenFile, buffer: int, size: int, position: int) -> int:
        if opened.file.kind == Kind.FOLDER:
            raise CallFailed(Errno.EISDIR)
        if not opened.readable:
            raise CallFailed(Errno.EBADF)
        data = bytes(opened.file.data[position : position + size])
        self._budget.move(len(data))
        self._memory.write(buffer, data)
        return len(data)

    def _write(self, opened: OpenFile, buffer: int, size: int, position: int) -> int:
        if not opened.writable:
            raise CallFailed(Errno.EBADF)
        # Checked apart from the copy, which must wait until the output limit has allowed it.
        if size and not (self._memory.rights(buffer, size) & READ).all():
            raise BadAddress
        self._budget.move(size)
        if size and opened.file.kind != Kind.NULL:
            data = self._grow(opened.file, position + size)
            data[position : position + size] = self._memory.read(buffer, size)
        return size

    def _seekable(self, descriptor: int, position: int) -> OpenFile:
        opened = self._open[descriptor]
        if opened.file.kind == Kind.PIPE:
            raise CallFailed(Errno.ESPIPE)
        if not 0 <= position < 2**63:
            raise CallFailed(Errno.EINVAL)
        return opened

    def _vectors(self, vectors: int, count: int) -> list[tuple[int, int]]:
        if count > _MAX_VECTORS:
            raise CallFailed(Errno.EINVAL)
        self._budget.handle(count)
        return list(struct.iter_unpack("<QQ", self._memory.read(vectors, 16 * count)))

    def _grow(self, file: File, size: int) -> bytearray:
        missing = max(size - len(file.data), 0)
        self._budget.keep(missing)
        if not isinstance(file.data, bytearray):
            file.data = bytearray(file.data[:])
        file.data += bytes(missing)
        return file.data
