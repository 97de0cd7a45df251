"""System calls that change the address space."""

from asc_data.collectors.invocation import MIB
from asc_data.collectors.machine.linux.budget import Budget
from asc_data.collectors.machine.linux.calls import CallFailed, Errno, system_call
from asc_data.collectors.machine.linux.descriptors import Descriptors
from asc_data.collectors.machine.memory import (
    EXECUTE,
    MAPPED,
    PAGE,
    READ,
    WRITE,
    BadAddress,
    Memory,
    page_ceiling,
)

_SHARED, _FIXED, _ANONYMOUS = 0x1, 0x10, 0x20
_MAY_MOVE = 1
_DONT_NEED = 4


def _rights(protection: int) -> int:
    protection &= READ | WRITE | EXECUTE
    return protection and protection | READ


class MemoryCalls:
    def __init__(
        self, memory: Memory, heap_start: int, descriptors: Descriptors, budget: Budget
    ) -> None:
        self._memory, self._open, self._budget = memory, descriptors, budget
        self._heap_start = self._heap_end = heap_start
        self.code_biases: dict[str, int] = {}
        """For each file mapped as code, its mapped addresses less its file offsets."""

    @system_call(12)
    def brk(self, end: int) -> int:
        if end >= self._heap_start:
            old, new = page_ceiling(self._heap_end), page_ceiling(end)
            if new > old:
                self._memory.map(old, new - old, READ | WRITE)
                self._budget.move(new - old)
            elif new < old:
                self._memory.unmap(new, old - new)
            self._heap_end = end
        return self._heap_end

    @system_call(9)
    def mmap(
        self, address: int, size: int, protection: int, flags: int, descriptor: int, offset: int
    ) -> int:
        if size == 0 or offset % PAGE or (flags & _FIXED and address % PAGE):
            raise CallFailed(Errno.EINVAL)
        size = page_ceiling(size)
        opened = None if flags & _ANONYMOUS else self._open[descriptor]
        if opened and opened.writable and flags & _SHARED:
            raise CallFailed(Errno.ENODEV)  # a mapping is a copy, so it would not follow the file
        if not flags & _FIXED:
            address = self._memory.find_room(size)
        self._memory.map(address, size, _rights(protection))
        self._budget.move(size)
        if opened:
            self._memory.write(address, bytes(opened.file.data[offset : offset + size]), MAPPED)
            if protection & EXECUTE:
                self.code_biases[opened.path] = address - offset
        return address

    @system_call(11)
    def munmap(self, address: int, size: int) -> int:
        self._memory.unmap(self._aligned(address), size)
        return 0

    @system_call(10)
    def mprotect(self, address: int, size: int, protection: int) -> int:
        try:
            self._memory.protect(self._aligned(address), size, _rights(protection))
        except BadAddress:
            raise CallFailed(Errno.ENOMEM) from None
        return 0

    @system_call(25)
    def mremap(self, address: int, old: int, new: int, flags: int) -> int:
        memory, old, new = self._memory, page_ceiling(old), page_ceiling(new)
        rights = int(memory.rights(self._aligned(address))[0])
        if not memory.rights(address, old).all():
            raise BadAddress
        if not old or not new:
            raise CallFailed(Errno.EINVAL)
        if new < old:
            memory.unmap(address + new, old - new)
        elif memory.is_free(address + old, new - old) and address + new <= memory.find_room(0):
            memory.map(address + old, new - old, rights)
            self._budget.move(new - old)
        elif flags & _MAY_MOVE:
            address = self._move(address, old, new, rights)
        else:
            raise CallFailed(Errno.ENOMEM)
        return address

    @system_call(27)
    def mincore(self, address: int, size: int, buffer: int) -> int:
        """GNU grep, diff and awk probe for the stack's bounds with this."""
        try:
            pages = self._memory.rights(self._aligned(address), size)
        except BadAddress:
            raise CallFailed(Errno.ENOMEM) from None
        if not pages.all():
            raise CallFailed(Errno.ENOMEM)
        self._memory.write(buffer, b"\1" * len(pages))
        return 0

    @system_call(28)
    def madvise(self, address: int, size: int, advice: int) -> int:
        if advice == _DONT_NEED and (self._memory.rights(address, size) & WRITE).all():
            self._budget.move(size)
            self._memory.zero(self._aligned(address), page_ceiling(size))
        return 0

    def _move(self, address: int, old: int, new: int, rights: int) -> int:
        """Copy only the pieces that hold something, so that untouched pages stay untouched."""
        memory = self._memory
        pieces = ((at, memory.read(address + at, min(MIB, old - at))) for at in range(0, old, MIB))
        used = [(at, data) for at, data in pieces if data != bytes(len(data))]
        memory.unmap(address, old)
        address = memory.find_room(new)
        memory.map(address, new, rights)
        self._budget.move(old + new)
        for at, data in used:
            memory.write(address + at, data, MAPPED)
        return address

    @staticmethod
    def _aligned(address: int) -> int:
        if address % PAGE:
            raise CallFailed(Errno.EINVAL)
        return address
