"""The guest's table of open files."""

from dataclasses import dataclass, field

from asc_data.collectors.machine.linux.calls import CallFailed, Errno, signed
from asc_data.collectors.machine.linux.files import File

READ_ONLY, WRITE_ONLY, ACCESS_MODE = 0, 1, 3
MAX_DESCRIPTORS = 1024


@dataclass
class OpenFile:
    file: File
    flags: int
    path: str = ""
    position: int = 0
    listing: list[str] = field(default_factory=list)
    """A folder's names as they were when reading began, so that removing one skips no other."""

    @property
    def readable(self) -> bool:
        return self.flags & ACCESS_MODE != WRITE_ONLY

    @property
    def writable(self) -> bool:
        return self.flags & ACCESS_MODE != READ_ONLY


class Descriptors:
    def __init__(self, *standard: OpenFile) -> None:
        self._open = dict(enumerate(standard))

    def __contains__(self, descriptor: int) -> bool:
        return signed(descriptor, 32) in self._open

    def __getitem__(self, descriptor: int) -> OpenFile:
        if descriptor not in self:
            raise CallFailed(Errno.EBADF)
        return self._open[signed(descriptor, 32)]

    def __setitem__(self, descriptor: int, opened: OpenFile) -> None:
        if descriptor >= MAX_DESCRIPTORS:
            raise CallFailed(Errno.EBADF)
        self._open[descriptor] = opened

    def __delitem__(self, descriptor: int) -> None:
        if self._open.pop(signed(descriptor, 32), None) is None:
            raise CallFailed(Errno.EBADF)

    def add(self, opened: OpenFile, lowest: int = 0) -> int:
        for descriptor in range(lowest, MAX_DESCRIPTORS):
            if descriptor not in self._open:
                self._open[descriptor] = opened
                return descriptor
        raise CallFailed(Errno.EMFILE)
