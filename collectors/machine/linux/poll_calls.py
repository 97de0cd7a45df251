"""System calls that ask which descriptors are ready. None of them really waits.

Standard input acts as if typed on demand: it is ready for a program that is willing to wait, and
never for one that only glances at it. A chess engine would otherwise break off every search.
"""

import struct

from asc_data.collectors.machine.linux.budget import Budget
from asc_data.collectors.machine.linux.calls import CallFailed, Errno, signed, system_call
from asc_data.collectors.machine.linux.descriptors import MAX_DESCRIPTORS, Descriptors
from asc_data.collectors.machine.linux.files import Kind
from asc_data.collectors.machine.memory import Memory

_IN, _OUT, _INVALID = 0x1, 0x4, 0x20
_REQUEST = struct.Struct("<iHH")


class PollCalls:
    def __init__(self, memory: Memory, descriptors: Descriptors, budget: Budget) -> None:
        self._memory, self._open, self._budget = memory, descriptors, budget

    @system_call(7)
    def poll(self, requests: int, count: int, milliseconds: int) -> int:
        self._check_count(count)
        given = self._memory.read(requests, count * _REQUEST.size)
        answers, ready = b"", 0
        for descriptor, wanted, _ in _REQUEST.iter_unpack(given):
            events = self._events(descriptor, signed(milliseconds, 32) != 0) & (wanted | _INVALID)
            answers += _REQUEST.pack(descriptor, wanted, events)
            ready += bool(events)
        self._memory.write(requests, answers)
        return ready

    @system_call(23, 270)
    def select(self, count: int, reads: int, writes: int, exceptions: int, timeout: int) -> int:
        self._check_count(count)
        waits = not timeout or any(self._memory.read(timeout, 16))
        size, ready = (count + 63) // 64 * 8, 0
        for address, event in ((reads, _IN), (writes, _OUT), (exceptions, 0)):
            if address:
                asked = int.from_bytes(self._memory.read(address, size), "little")
                descriptors = (each for each in range(count) if asked >> each & 1)
                found = sum(1 << each for each in descriptors if self._events(each, waits) & event)
                self._memory.write(address, found.to_bytes(size, "little"))
                ready += found.bit_count()
        return ready

    def _check_count(self, count: int) -> None:
        if count > MAX_DESCRIPTORS:
            raise CallFailed(Errno.EINVAL)
        self._budget.handle(count)

    def _events(self, descriptor: int, waits: bool) -> int:
        if descriptor not in self._open:
            return 0 if descriptor < 0 else _INVALID
        opened = self._open[descriptor]
        if opened.file.kind == Kind.PIPE:
            has_input = opened.position < len(opened.file.data)
        else:
            has_input = waits or descriptor != 0
        return _IN * (opened.readable and has_input) | _OUT * opened.writable
